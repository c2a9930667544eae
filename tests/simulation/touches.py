"""A simulated match as the scans and presses that two people would make on the box."""

from typing import NamedTuple

from companion.games.engine.commands import Ref
from companion.games.engine.seats import SEATS
from companion.inputs.offers import elsewhere
from companion.library.codes import printed_code
from companion.match.notation import parse
from companion.match.trials import trial
from companion.panel.screens.scene import Choice, Dial

SCANNED = ("energize", "play", "attach", "detach", "attack", "counter", "learn", "use", "reflex")


class Touch(NamedTuple):
    verb: str  # what the player did on paper
    how: str  # scan, press, menu, answer or elsewhere
    what: object
    seat: str = ""
    card: str = ""
    label: str = ""  # of an answer

    @property
    def follows(self):
        """It is only made because the display asked, or named another zone."""
        return self.how in ("answer", "elsewhere")


def make(rig, touch):
    """False if the box has no such thing on offer."""
    now = rig.table.now.value
    if touch.how == "scan":
        rig.scan(touch.seat, touch.what)
    elif touch.how == "press":
        rig.press(touch.what)
    elif touch.how == "answer":
        options = now.state["question"]["options"] if now.state["question"] else []
        if touch.what not in options:
            return False
        rig.pick(rig.wait(10).scene.overlay.labels[options.index(touch.what)])
    else:
        label, number = touch.what
        if label not in rig.press("alt").scene.overlay.labels:
            return not rig.press("alt")
        if isinstance(rig.pick(label).scene.overlay, Dial):
            rig.dial(number)
    return True


def table_of(now):
    """All that lies on the paper table, and the turn and stage."""
    state = now.position.state
    pieces = [
        (piece.owner, piece.card, sorted(piece.traits.items()), sorted(map(repr, piece.boosts)))
        for piece in state.pieces
    ]
    seats = {
        seat: {**now.state[seat], "attacks": sorted(now.state[seat].get("attacks", []))} for seat in SEATS
    }
    badges = [
        (tile.ref, tile.badges)
        for seat in now.view.seats.values()
        for row in seat.rows
        for zone in row.zones
        for tile in zone
    ]
    return (
        {**now.state, **seats},
        sorted(pieces),
        sorted(badges),
        [state[seat].partly_scanned for seat in SEATS],
    )


def touches_of(match, rig, *, takes=True, numbered=False):
    """Plays the match on `rig`, and yields each touch once it is made.

    With `takes`, NEXT settles each unanswered attack, and otherwise the next scan or END does. With
    `numbered`, each copy has its own printed code, and otherwise they share one.
    """
    rig.table.submit(match.notation[0])
    moves = [
        (parse(line, match.game), move) for line, move in zip(match.notation[1:], match.moves, strict=True)
    ]
    for number, (command, move) in enumerate(moves):
        coming = next((each.verb for each, _ in moves[number + 1 :] if each.verb != "next"), "")
        for touch in _touches(command, move, coming, rig, takes, numbered and number + 1):
            assert make(rig, touch), touch
            assert not rig.controls.objection, (touch, rig.controls.objection)
            yield touch
    assert rig.state["winner"] == match.state.winner
    assert [rig.table.now.value.position.state[seat].health for seat in SEATS] == [
        match.state[seat].health for seat in SEATS
    ]


def _touches(command, move, coming, rig, takes, fresh_copy):
    before, after = move.before, move.outcome.state
    if command.verb in ("next", "end"):
        yield from _steps(command, before, after, coming, takes)
    elif command.verb == "choose":
        yield _answer(rig, move.outcome.command.ref)
    elif command.verb == "weapon":
        yield Touch("weapon", "menu", ("Weapon", command.number))
    elif command.verb == "activate":
        if before.stage != rig.state["stage"]:
            yield from [Touch("next", "press", "next")] * (1 + (rig.state["stage"] == "churn"))
        wanted = f"{command.seat} activate {command.ref.name}@{command.seat}."
        wanted += f"{'r' * command.ref.rear}{command.ref.zone or 1}"
        label = next(
            each.label for each in rig.table.now.value.view.menu if each.commands[0].startswith(wanted)
        )
        yield Touch("activate", "menu", (label, 0), command.seat, command.ref.name)
    else:
        assert command.verb in SCANNED
        yield from _scan(command, move, rig, fresh_copy)


def _answer(rig, ref):
    label = next(each.label for each in rig.table.now.value.view.question.options if each.answer == ref)
    return Touch("choose", "answer", str(ref), label=label)


def _steps(command, before, after, coming, takes):
    if after.turn != before.turn or command.verb == "end" or (after.winner and not before.attack):
        yield Touch("end", "press", "end")
    elif before.attack:
        if takes or after.winner or after.question or after.pieces != before.pieces or coming == "play":
            yield Touch("take", "press", "next")
    elif after.question or (after.stage == "clash" and coming == "attack"):
        yield Touch("next", "press", "next")


def _scan(command, move, rig, fresh_copy):
    seat, state, after = command.seat, rig.table.now.value.position.state, move.outcome.state
    card = state[seat].vessel if command.verb == "detach" else command.ref.name
    fighter = _fighter(command, move, state)
    copy = fighter.copy if fighter else fresh_copy
    game = rig.table.now.value.position.match.game.name
    code = printed_code(game, card, copy) if fresh_copy else card
    yield Touch(command.verb, "scan", code, seat, card)

    asked = rig.table.now.value.view.question
    if asked and Ref(command.verb) in [each.answer for each in asked.options]:
        yield _answer(rig, Ref(command.verb))
    now = rig.table.now.value
    if fighter and now.view.question and now.view.question.text.startswith("Which "):
        board = now.position.match.game.board(now.position.state, now.position.match.cards)
        yield _answer(rig, board.ref(board.piece(fighter.uid)))
    elif not _same_places(now.position.state, after) and elsewhere(now):
        for action in elsewhere(now):
            if _same_places(_tried(now, action), after):
                yield Touch("elsewhere", "elsewhere", (action.label, 0))
                break


def _fighter(command, move, state):
    if command.verb not in ("attack", "counter"):
        return None
    there = [
        piece
        for piece in state.pieces
        if (piece.owner, piece.card, piece.zone, piece.rear)
        == (command.seat, command.ref.name, command.ref.zone, False)
    ]
    return min(there, key=lambda piece: (piece.paralyzed_until >= state.turn, piece.rested))


def _same_places(one, other):
    def places(state):
        return [
            (piece.zone, getattr(piece, "vessel", ""), getattr(piece, "rested", "")) for piece in state.pieces
        ]

    return places(one) == places(other)


def _tried(now, action):
    back = int(action.commands[0].split()[1])
    commands = [parse(line, now.game) for line in action.commands[1:]]
    return trial(now.position._replace(state=now.states[-1 - back]), commands).state


def offers(rig):
    menu = rig.scene.overlay
    return menu.labels if isinstance(menu, Choice) else ()

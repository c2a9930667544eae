"""Seeded random matches, with random effects on every card, hold the invariants."""

import random
from collections import Counter

import msgspec
import pytest

from companion.games.engine.commands import Ref
from companion.games.engine.refusal import Refusal
from companion.games.engine.seats import SEATS
from companion.match.notation import parse
from tests.games.abilities.sentences import Writer
from tests.games.table import BARRENIA, KAIJU, Match, catalog, row

MATCHES = 16
COMMANDS = 150


def random_cards(game, rng):
    pick = rng.choice
    if game is BARRENIA:
        kinds = {
            "soldier": lambda: {
                "cost": pick("012"),
                "fury": pick([0, 1000, 3000]),
                "species": pick(["Robot", "Sea Serpent"]),
                "territory": pick(game.vocabulary.families),
            },
            "rear": lambda: {
                "timing": pick(["Standard", "Fast"]),
                "duration": pick(["Temporary", "Lasting", "Linger 1"]),
            },
            "vessel": dict,
        }
    else:
        costs = ["0", "0", "1", "1 Oil"]
        kinds = {
            "attack": lambda: {"learn": pick(costs), "use": pick(costs)},
            "kaiju": lambda: {"belly": 60, "grit": 1, "tough": pick("012"), "brute": pick("012")},
            "energy": lambda: {"energy": pick(game.vocabulary.families)},
            "ally": dict,
            "reflex": lambda: {"use": pick(costs)},
        }
    writer, rows = Writer(game.vocabulary, rng), {}
    for place, (kind, cells) in enumerate(kinds.items()):
        for number in range(2 if place else 4):
            lines = [writer.sentence() for _ in range(rng.randint(1, 3))]
            rows[f"{kind}{number}"] = row(kind, *lines, *writer.any([], [], ["Remind: smile"]), **cells())
    return catalog(game, rows)


def random_match(game, rng):
    options = [
        f"{rule}={rng.choice(['yes', 'no'])}"
        for rule in game.rules_type.__struct_fields__
        if isinstance(getattr(game.rules_type(), rule), bool)
    ]
    if game is BARRENIA:
        options.append("start_life=40")
    else:
        options += [
            "p1.kaiju=kaiju0",
            f"p2.kaiju={rng.choice(['kaiju1', '60/1/1/1'])}",
            f"max_attacks={rng.choice('012')}",
        ]
    return Match(game, random_cards(game, rng), " ".join(options), luck=rng.random())


def typed(match, rng):
    """Any command of the game, filled in with little regard for the rules."""
    game, state = match.game, match.state

    def card():
        names = [card.id for card in match.cards] + [piece.card for piece in state.pieces] * 2 + ["?"] * 3
        return rng.choice(names) + rng.choice(["", "", "", f"@{rng.randrange(6)}"])

    def fill(part):
        if part.startswith("["):
            return fill(part[1:-1]) if rng.random() < 0.3 else ""
        fillings = {
            "pN": rng.choice([*SEATS, state.active]),
            "CARD": card(),
            "on CARD…": f"on {card()} {rng.choice(['', card()])}",
            "±N": f"{rng.randint(-3, 3):+}",
        }
        key, equals, values = part.rpartition("=")
        return fillings.get(part) or key + equals + rng.choice(values.split("|")).replace(
            "N", str(rng.randrange(5))
        )

    forms = [form for form in game.forms.values() if form.verb not in ("concede", "agree")]
    moves = [form for form in forms if form.verb in game.move_for]
    return rng.choice(["", "force "]) + " ".join(map(fill, rng.choice(forms + moves * 3).parts))


def offered(match, rng):
    """The commands of every action on the screens, for the field and for one card in hand."""
    view = match.view
    tiles = [tile for seat in view.seats.values() for row in seat.rows for zone in row.zones for tile in zone]
    refs = [(tile.owner, parse(f"p1 scan {tile.ref}", match.game).ref) for tile in tiles if tile.ref]
    refs = [*rng.sample(refs, min(1, len(refs))), (view.active, Ref(rng.choice(list(match.cards)).id))]
    actions = list(view.menu)
    for seat, ref in refs:
        actions += match.game.card_view(match.state, match.cards, seat, ref).actions
    for action in actions:
        while action.choices:
            action = rng.choice(action.choices)
        values = {entry.key: entry.value for entry in action.fields}
        assert all(entry.least <= entry.value <= entry.most for entry in action.fields), action
        yield action.by_hand, [command.format(**values) for command in action.commands]


def cards_of(match, state, seat):
    player = state[seat]
    on_field = [
        piece
        for piece in state.pieces
        if piece.home == seat
        and not (piece.token or getattr(piece, "fleeting", False) or getattr(piece, "role", "") == "kaiju")
    ]
    return (
        sum(len(player.zone(pile)) for pile in match.game.board.pile_names) + player.untracked + len(on_field)
    )


def attempt(match, line, rng):
    """Play one command, holding it to the invariants. Says whether it was accepted."""
    before, stored = match.state, msgspec.json.encode(match.state)
    try:
        match.do(line, rng.random())
    except Refusal as refusal:
        rule = refusal.rule
    else:
        rule = ""
    assert msgspec.json.encode(before) == stored, line
    if rule:
        assert rule.startswith("G") or not line.startswith("force"), line
        return False

    state, command = match.state, match.command
    assert parse(str(command), match.game) == command
    assert msgspec.json.decode(msgspec.json.encode(state), type=type(state)) == state
    forgotten = {piece.uid for piece in state.departed} - {each.uid for each in state.happened}
    assert state.question or not (state.effects or state.agenda or (forgotten and not state.lasting)), line
    assert not (state.winner and (state.attack or state.question)), line
    assert match["stage"] in match.game.vocabulary.stages
    for seat in SEATS:
        player = state[seat]
        corrected = (
            match.events[0].amount
            if command.verb in match.game.board.pile_names.values() and command.seat == seat
            else 0
        )
        assert cards_of(match, state, seat) == cards_of(match, before, seat) + corrected, line
        assert (
            min(
                player.health,
                player.energy,
                player.hand.unknown,
                player.deck.unknown,
                player.discards.unknown,
            )
            >= 0
        ), line
        assert player.health or state.winner, line
        assert player.energy <= (match.view.seats[seat].items or player.energy), line
    return True


def play_randomly(game, seed):
    rng, happened = random.Random(seed), Counter()
    match = random_match(game, rng)
    for _ in range(COMMANDS):
        offers = list(offered(match, rng))
        assert all(parse(line, game) for _, lines in offers for line in lines)
        if match.state.winner:
            break
        moves = [lines for by_hand, lines in offers if not by_hand] or [["next"]]
        choices = [
            [typed(match, rng)],
            [typed(match, rng)],
            rng.choice(moves),
            rng.choice([["next"], *(lines for _, lines in offers)]),
        ]
        if (question := match.state.question) and rng.random() < 0.7:
            answer = rng.choice([option.answer for option in question.options] or [1000])
            assert attempt(match, f"{question.seat} choose {answer}", rng), "an offered answer was refused"
            happened["answer"] += 1
            continue
        for line in rng.choice(choices):
            if attempt(match, line, rng):
                happened.update(event.kind for event in match.events)
    return happened


@pytest.mark.long
@pytest.mark.parametrize("game", [BARRENIA, KAIJU], ids=lambda game: game.name)
def test_random_play_holds_the_invariants(game):
    happened = sum((play_randomly(game, seed) for seed in range(MATCHES)), Counter())
    # Random play that reached none of these would prove little.
    assert all(
        happened[kind] > 5 for kind in ("turn", "hit", "effect", "answer", "forced", "destroyed", "activated")
    )

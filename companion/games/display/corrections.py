"""Doing by hand what an effect does. What is seldom needed lies under one heading."""

from collections.abc import Iterable, Sequence

from ..abilities.runtime.board import AbilityBoard, AnyAbilityBoard
from ..abilities.runtime.marks import lasting_on
from ..abilities.tree import Grant, Later, counter_of
from ..engine.commands import Ref, quoted
from ..engine.seats import Seat
from ..engine.state import PieceT
from .lasting import cost_badge
from .views import Action, Entry

NEGATE = Action("Negate the attack", ("negate",), by_hand=True)
_POINTS = Entry("points", "Damage to prevent (0: all)", 1, remember=False)


def group(label: str, choices: Iterable[Action], question: str = "") -> list[Action]:
    """A heading that opens a list, unless that would be empty."""
    listed = tuple(choices)
    return [Action(label, (), by_hand=True, question=question or label, choices=listed)] if listed else []


def _for_a_time(
    board: AnyAbilityBoard, label: str, command: str, fields: tuple[Entry, ...] = ()
) -> list[Action]:
    times = {"This attack": " lasts=attack"} if board.state.attack else {}
    times |= {"This turn": " lasts=turn", "Until the next turn ends": " lasts=next", "For good": ""}
    choices = (Action(time, (command + option,), fields, by_hand=True) for time, option in times.items())
    return group(label, choices, f"{label}: how long?")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


# A card


def act_action(board: AbilityBoard[PieceT], piece: PieceT, verb: str, label: str = "") -> Action:
    return Action(label or verb.capitalize(), (f"{piece.owner} {verb} {board.ref(piece)}",), by_hand=True)


def card_changes(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    """Its everyday traits, and any that it has; then all else that an effect could do to it."""
    mechanics = board.cards.mechanics
    first: list[Action] = []
    rest: list[Action] = []
    usual: list[Action] = []
    for trait in mechanics.traits:
        if not board.can(trait, piece, None):
            continue
        if trait in mechanics.flags and piece.trait(trait):
            command = f"{piece.owner} boost {board.ref(piece)} {trait} -{piece.trait(trait)}"
            first.append(Action(f"No longer: {mechanics.flags[trait]}", (command,), by_hand=True))
            continue
        label, command, fields = _boost(board, piece, trait)
        if trait in mechanics.everyday:
            first.append(Action(label, (command,), fields, by_hand=True))
            first.append(Action(f"{label}, this turn", (f"{command} lasts=turn",), fields, by_hand=True))
        (usual if trait in mechanics.everyday else rest).extend(_for_a_time(board, label, command, fields))
    return [
        *first,
        *_counters(board, piece),
        *group("Another change", [*_elsewhere(board, piece), *rest, *usual]),
    ]


def _counters(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    """The kinds that it has, and those that its own text puts on cards."""
    given = (
        node.trait
        for card in piece.texts()
        for node in board.cards.abilities(card).nodes
        if isinstance(node, Grant)
    )
    actions = []
    for trait in sorted(filter(counter_of, {*piece.traits, *given})):
        label = f"Change {counter_of(trait)}s"
        command = (
            f"{piece.owner} counters {board.ref(piece)} {{change:+}} name={trait.removesuffix('-counters')}"
        )
        actions.append(
            Action(label, (command,), (Entry("change", f"{label} by", 1, least=-99),), by_hand=True)
        )
    return actions


def _boost(board: AbilityBoard[PieceT], piece: PieceT, trait: str) -> tuple[str, str, tuple[Entry, ...]]:
    mechanics, command = board.cards.mechanics, f"{piece.owner} boost {board.ref(piece)} {trait}"
    if not (step := mechanics.figures.get(trait)):
        return _capital(mechanics.flags[trait]), f"{command} +1", ()
    labels = {"counts": "Count for effects", "attacks": "Change attacks a turn", "worth": "Change its energy"}
    label = labels.get(trait, f"Change {trait.capitalize().replace('-', ' ')}")
    return label, f"{command} {{change:+}}", (Entry("change", f"{label} by", step, step, least=-100 * step),)


def _elsewhere(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    put = f"{piece.owner} put {board.ref(piece)}"
    places = _places(board) if board.can("return", piece, None) else {}
    piles = (Action(f"To {title}", (f"{put} {word}",), by_hand=True) for word, title in places.items())
    control = act_action(board, piece, "control", "Give the opponent control")
    return [*group("Put it in a pile", piles), *[control] * board.can("control", piece, None)]


def _places(board: AnyAbilityBoard) -> dict[str, str]:
    titles = board.cards.mechanics.pile_titles
    named = {word: f"the {titles[pile]}" for pile, word in board.pile_names.items()}
    return named | {
        "deck": "the deck, shuffled",
        "top": "the top of the deck",
        "bottom": "the bottom of the deck",
    }


def moves_from(board: AnyAbilityBoard, seat: Seat, card: str, word: str) -> list[Action]:
    """From the pile that notation calls `word`, to anywhere else. Only a named card can go on the field."""
    ref = Ref(card)
    fits = not ref.unscanned and board.has_room(seat, board.card(card))
    places = ({"field": "the field"} if fits else {}) | _places(board)
    return [
        Action(f"To {title}", (f"{seat} put {ref} {to} from={word}",), by_hand=True)
        for to, title in places.items()
        if to != word
    ]


def pile_actions(board: AnyAbilityBoard, seat: Seat, card: str) -> list[Action]:
    """For a card that isn't on the field: from each pile that could hold it."""
    if board.card(card).kind == board.outside_deck or board.cards.is_token(board.card(card)):
        return []
    actions, naming = [], []
    for pile, word in board.pile_names.items():
        zone, title = board.state[seat].zone(pile), board.cards.mechanics.pile_titles[pile]
        if zone.unknown or card in zone.known:
            actions += group(f"Take it from the {title}", moves_from(board, seat, card, word))
        if zone.unknown:
            naming.append(Action(f"In the {title}", (f"{seat} identify {Ref(card)} {word}",), by_hand=True))
    return [*actions, *group("Say where it is", naming)]


# A player


def lift_actions(board: AnyAbilityBoard, seat: Seat) -> list[Action]:
    """For the first of a seat's effects; the rest end with their cards. The numbers suit this moment only."""
    return [
        Action(f"End “{effect.badge}”", (f"{seat} lift {number}",))
        for number, effect in enumerate(lasting_on(board, seat), 1)
    ]


def effect_actions(board: AnyAbilityBoard, seat: Seat) -> list[Action]:
    mechanics = board.cards.mechanics
    skips = (Action(stage.title(), (f"{seat} skip {stage}",), by_hand=True) for stage in mechanics.skippable)
    actions = [
        *[NEGATE] * bool(board.state.attack),
        *_for_a_time(board, "Prevent damage", f"{seat} prevent {{points}}", (_POINTS,)),
        Action("Create a token", (f"{seat} token",), by_hand=True),
        *group("Give a status", _statuses(board, seat), "A reminder at each of their turns"),
        *group("Skip a stage", skips, "Skip the next…"),
    ]
    costs = {trait: cost_badge(trait) for trait in mechanics.costs}
    for trait, badge in (costs | dict(mechanics.player_traits)).items():
        label, command = _capital(badge.format("+/−")), f"{seat} modify {trait}"
        if "{}" in badge:
            change = Entry("change", label, 1, least=-99, remember=False)
            actions += _for_a_time(board, label, f"{command} {{change:+}}", (change,))
        else:
            actions += _for_a_time(board, label, f"{command} +1")
    return actions


def _statuses(board: AnyAbilityBoard, seat: Seat) -> list[Action]:
    trees = (board.cards.abilities(card.id).nodes for card in board.cards if card.script)
    named = {
        node.status.title() for tree in trees for node in tree if isinstance(node, Later) and node.status
    }
    return [
        Action(status, (f"{seat} mark name={quoted(status)}",), by_hand=True)
        for status in [*sorted(named | {"Poisoned"}), "Marked"]
    ]


# An attack that waits while text is read


def before_settling(board: AbilityBoard[PieceT], figures: Sequence[tuple[PieceT, str]]) -> list[Action]:
    """What that text is likely to call for. `figures` decide the attack, and change for it alone."""
    actions = []
    for piece, trait in figures:
        _, command, fields = _boost(board, piece, trait)
        label = f"{trait.capitalize()} +/−: {board.name(piece)}"
        if sum(board.name(each) == board.name(piece) for each, what in figures if what == trait) > 1:
            label = f"{trait.capitalize()} +/−: {board.who(piece.owner)}'s"
        actions.append(Action(label, (f"{command} lasts=attack",), fields, by_hand=True))
    return [*actions, NEGATE]

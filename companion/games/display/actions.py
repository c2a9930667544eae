"""Actions that every game's screens share."""

from msgspec.structs import replace

from ..abilities.runtime.activation import activations
from ..abilities.runtime.board import AbilityBoard
from ..abilities.runtime.marks import lasting_on
from ..engine.commands import Command, Ref
from ..engine.copies import told_apart
from ..engine.seats import Seat
from ..engine.state import PieceT
from .views import Action, Entry


def activation_actions(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    return [
        Action(
            board.cards.lines(each.card)[each.line].text,
            (f"{piece.owner} activate {board.ref(piece)} ability={number}",),
        )
        for number, each in enumerate(activations(board, piece), 1)
    ]


def usable_abilities(board: AbilityBoard[PieceT], allowed: list[Command]) -> list[Action]:
    """The activations that are allowed, for a menu with little room."""
    actions = []
    for command in allowed:
        if number := command.said("ability"):
            piece = board.copies(command.ref, board.own(command.by))[0]
            own = activations(board, piece)
            card = own[number - 1].card
            name = told_apart(board, piece) if card.id == piece.card else card.name
            which = f" ({number})" if sum(each.card is card for each in own) > 1 else ""
            actions.append(Action(f"Activate {name}{which}", (str(command),)))
    return actions


def act_action(board: AbilityBoard[PieceT], piece: PieceT, verb: str, label: str = "") -> Action:
    return Action(label or verb.capitalize(), (f"{piece.owner} {verb} {board.ref(piece)}",), by_hand=True)


def trait_actions(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    """The everyday ones, and then the rest under one heading."""
    mechanics = board.cards.mechanics
    traits = [trait for trait in mechanics.traits if board.can(trait, piece, None)]
    first = [trait for trait in traits if trait in mechanics.everyday or piece.trait(trait)]
    rest = [action for trait in traits if trait not in first for action in _boosts(board, piece, trait)]
    return [
        *(action for trait in first for action in _boosts(board, piece, trait)),
        *_one_of("Another change", rest),
    ]


def _boosts(board: AbilityBoard[PieceT], piece: PieceT, trait: str) -> list[Action]:
    """For good, and for this turn only."""
    mechanics = board.cards.mechanics
    command = f"{piece.owner} boost {board.ref(piece)} {trait}"
    if step := mechanics.figures.get(trait):
        label = "Count for effects" if trait == "counts" else f"Change {trait.capitalize()}"
        command += " {change:+}"
        fields: tuple[Entry, ...] = (Entry("change", f"{label} by", step, step, least=-100 * step),)
    elif piece.trait(trait):
        return [
            Action(
                f"No longer: {mechanics.flags[trait]}", (f"{command} -{piece.trait(trait)}",), by_hand=True
            )
        ]
    else:
        label, command, fields = mechanics.flags[trait].capitalize(), f"{command} +1", ()
    return [
        Action(label, (command,), fields, by_hand=True),
        Action(f"{label}, this turn", (f"{command} lasts=turn",), fields, by_hand=True),
    ]


def _one_of(label: str, choices: list[Action]) -> list[Action]:
    return [
        Action(label, first.commands, first.fields, by_hand=True, question=label, choices=tuple(choices))
        for first in choices[:1]
    ]


def _places(board: AbilityBoard[PieceT]) -> dict[str, str]:
    titles = board.cards.mechanics.pile_titles
    named = {word: f"the {titles[pile]}" for pile, word in board.pile_names.items()}
    return named | {
        "deck": "the deck, shuffled",
        "top": "the top of the deck",
        "bottom": "the bottom of the deck",
    }


def put_actions(board: AbilityBoard[PieceT], piece: PieceT) -> list[Action]:
    put = f"{piece.owner} put {board.ref(piece)}"
    places = _places(board) if board.can("return", piece, None) else {}
    return _one_of(
        "Put it in a pile",
        [Action(f"To {title}", (f"{put} {word}",), by_hand=True) for word, title in places.items()],
    )


def pile_actions(board: AbilityBoard[PieceT], seat: Seat, card: str) -> list[Action]:
    """For a card that isn't on the field: from each pile that could hold it, to anywhere else."""
    actions, ref = [], Ref(card)
    places = ({"field": "the field"} if board.has_room(seat, board.card(card)) else {}) | _places(board)
    for pile, word in board.pile_names.items():
        zone = board.state[seat].zone(pile)
        if board.card(card).kind != board.outside_deck and (zone.unknown or card in zone.known):
            choices = [
                Action(f"To {title}", (f"{seat} put {ref} {to} from={word}",), by_hand=True)
                for to, title in places.items()
                if to != word
            ]
            actions += _one_of(f"Take it from the {board.cards.mechanics.pile_titles[pile]}", choices)
    return actions


def effect_actions(board: AbilityBoard[PieceT], seat: Seat) -> list[Action]:
    """What effects do to a player, by hand."""
    mechanics = board.cards.mechanics
    change = Entry("change", "Change it by", 1, least=-99, remember=False)
    points = Entry("points", "Damage to prevent (0: all)", 1, remember=False)
    changes = {trait: badge.replace("{}", "+/−") for trait, badge in mechanics.player_traits.items()}
    changes |= {
        trait: f"{trait.replace('-', ' ')} +/−" for trait in mechanics.costs if trait != "cannot-play"
    }
    actions = [
        *([Action("Negate the attack", ("negate",))] if board.state.attack else []),
        Action("Prevent damage this turn", (f"{seat} prevent {{points}} lasts=turn",), (points,)),
        Action("Create a token", (f"{seat} token",)),
        *(
            Action(f"Skip the next {stage.title()}", (f"{seat} skip {stage}",))
            for stage in mechanics.skippable
        ),
        *(
            Action(
                f"{label.capitalize()}, this turn",
                (f"{seat} modify {trait} {{change:+}} lasts=turn",),
                (change,),
            )
            if "+/−" in label
            else Action(f"{label.capitalize()}, this turn", (f"{seat} modify {trait} +1 lasts=turn",))
            for trait, label in changes.items()
        ),
    ]
    lifts = [
        Action(f"End “{sentence}”", (f"{seat} lift {number}",), by_hand=True)
        for number, (_, sentence) in enumerate(lasting_on(board, seat), 1)
    ]
    return [*lifts, *_one_of("Another effect", [replace(action, by_hand=True) for action in actions])]

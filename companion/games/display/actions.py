"""Actions and badges that every game's screens share."""

from ..abilities.runtime.activation import activations, objection
from ..abilities.vocabulary import phrase_for
from ..engine.copies import told_apart
from ..engine.referee import Referee
from ..engine.state import PieceT
from .views import Action, Entry


def activation_offers(referee: Referee[PieceT], piece: PieceT) -> list[Action]:
    return [
        Action(
            referee.cards.lines(each.card)[each.line].text,
            (f"{piece.owner} activate {referee.ref(piece)} ability={number}",),
        )
        for number, each in enumerate(activations(referee, piece), 1)
    ]


def usable_abilities(referee: Referee[PieceT]) -> list[Action]:
    """The turn player's, for a menu with little room."""
    offers = []
    for piece in referee.own(referee.state.active):
        own = activations(referee, piece)
        for number, (each, offer) in enumerate(zip(own, activation_offers(referee, piece), strict=True), 1):
            name = told_apart(referee, piece) if each.card.id == piece.card else each.card.name
            which = f" ({number})" if sum(other.card is each.card for other in own) > 1 else ""
            offers += (
                [] if objection(referee, piece, each) else [Action(f"Activate {name}{which}", offer.commands)]
            )
    return offers


def act_offer(referee: Referee[PieceT], piece: PieceT, verb: str, label: str = "") -> Action:
    return Action(label or verb.capitalize(), (f"{piece.owner} {verb} {referee.ref(piece)}",), by_hand=True)


def boost_offers(referee: Referee[PieceT], piece: PieceT, trait: str, step: int = 1) -> list[Action]:
    """For good, and for this turn only."""
    flags = referee.cards.vocabulary.flags
    command = f"{piece.owner} boost {referee.ref(piece)} {trait}"
    if trait not in flags.values():
        label = "Count for effects" if trait == "counts" else f"Change {trait.capitalize()}"
        command += " {change:+}"
        fields: tuple[Entry, ...] = (Entry("change", f"{label} by", step, step, least=-100 * step),)
    elif piece.trait(trait):
        return [
            Action(
                f"No longer: {phrase_for(trait, flags)}", (f"{command} -{piece.trait(trait)}",), by_hand=True
            )
        ]
    else:
        label, command, fields = phrase_for(trait, flags).capitalize(), f"{command} +1", ()
    return [
        Action(label, (command,), fields, by_hand=True),
        Action(f"{label}, this turn", (f"{command} lasts=turn",), fields, by_hand=True),
    ]


def trait_badges(referee: Referee[PieceT], piece: PieceT) -> list[str]:
    flags = referee.cards.vocabulary.flags
    badges = [
        phrase_for(trait, flags) for trait in piece.traits if trait in flags.values() and piece.trait(trait)
    ]
    if damage := piece.traits.get("damage"):
        badges.append(f"{damage:+} damage")
    if piece.traits.get("counts", 1) != 1:
        badges.append(f"counts as {piece.trait('counts')}")
    return badges

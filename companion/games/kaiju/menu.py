"""What the table can do at this moment in Kaiju, as ready-made commands."""

from ..display.actions import act_offer, activation_offers, boost_offers, usable_abilities
from ..display.views import Action, Avatar, Entry
from ..engine.cards import Card
from ..engine.commands import Ref
from ..engine.seats import Seat, other
from .board import Territories
from .state import KaijuPiece
from .turn import steps_to
from .vocabulary import VOCABULARY

AVATAR = Avatar(
    "kaiju",
    (
        Entry("belly", "Belly", 20, least=1),
        Entry("grit", "Grit", 1),
        Entry("tough", "Tough", 1),
        Entry("brute", "Brute", 2),
    ),
)
_DAMAGE = Entry("damage", "Damage on the card", 3)


def _priced(table: Territories, label: str, commands: tuple[str, ...], *fields: Entry, usual: int) -> Action:
    """The last command is paid for. The cost is asked even at 0 energy, as an item may have been missed."""
    ready = table.state[table.state.active].energy
    cost = Entry("cost", "Its cost in energy", min(usual, ready), remember=False)
    return Action(label, (*commands[:-1], f"{commands[-1]} cost={{cost}}"), (*fields, cost))


def unscanned_attack(table: Territories, label: str) -> Action:
    seat = table.state.active
    use = (*steps_to(table, seat, "rumble"), f"{seat} use ? damage={{damage}}")
    return _priced(table, label, use, _DAMAGE, usual=2)


def menu(table: Territories) -> list[Action]:
    """For cards that aren't scanned. Each steps on to its own phase, so that nobody need count presses."""
    state = table.state
    seat, ready = state.active, state[state.active].energy
    to_rumble = steps_to(table, seat, "rumble")
    actions = []
    if state.attack:
        actions.append(Action("Reflex, unscanned", (f"{other(state.attack.seat)} reflex ?",)))
    if state.stage != "rumble" and state.turn > 1 and not state.played_energy:
        actions.append(Action("Energy item", (*steps_to(table, seat, "plot"), f"{seat} play ?")))
    if not state.used_weapon:
        actions.append(unscanned_attack(table, "Attack, unscanned"))
    if state.stage != "rumble":
        learn = (*steps_to(table, seat, "plot"), f"{seat} learn ?")
        actions.append(_priced(table, "Learn, unscanned", learn, usual=1))
    if not state.used_weapon and not state.used:
        energy = Entry("energy", "Energy for the weapon", ready, remember=False)
        actions.append(Action("Weapon", (*to_rumble, f"{seat} weapon {{energy}}"), (energy,)))
    if state.stage != "churn":
        actions += usable_abilities(table)
    if state.stage != "rumble":
        actions.append(Action("Declare Rumble", ("declare rumble",)))
    items = Entry("change", "Items to add or remove", 1, least=-99, remember=False)
    return [*actions, Action("Correct energy items", (f"{seat} items {{change:+}}",), (items,), by_hand=True)]


def answers(table: Territories) -> list[Action]:
    """K12. No hand is seen, so it is any Reflex."""
    reflex = f"{other(table.state.active)} reflex ?"
    return [Action("A Reflex works", (f"{reflex} success",)), Action("A Reflex fails", (f"{reflex} fail",))]


def hand_actions(table: Territories, seat: Seat, card: Card) -> list[Action]:
    ref = Ref(card.id)
    to_plot, to_rumble = steps_to(table, seat, "plot"), steps_to(table, seat, "rumble")
    learn = Action("Learn", (*to_plot, f"{seat} learn {ref}"))
    use = Action("Use", (*to_rumble, f"{seat} use {ref}"))
    outcomes = {"It works": "success", "It fails": "fail", "Roll for me": "roll"}
    actions = {
        "energy": [Action("Play", (*to_plot, f"{seat} play {ref}"))],
        "attack": [use, learn] if table.learned(seat, table.card(card.id)) else [learn, use],
        "ally": [use],
        "reflex": [Action(label, (f"{seat} reflex {ref} {word}",)) for label, word in outcomes.items()],
    }
    return actions.get(card.kind, [])


def piece_actions(table: Territories, piece: KaijuPiece) -> list[Action]:
    seat = piece.owner
    actions = activation_offers(table, piece)
    if piece.role == "attack":
        actions.insert(0, Action("Use", (*steps_to(table, seat, "rumble"), f"{seat} use {Ref(piece.card)}")))
    if piece.role != "kaiju":
        actions += [
            act_offer(table, piece, "destroy", "Dump"),
            act_offer(table, piece, "return", "Return to hand"),
        ]
    for trait in VOCABULARY.traits:
        actions += boost_offers(table, piece, trait) if table.can(trait, piece, None) else []
    return actions

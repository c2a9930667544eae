"""What the table can do at this moment in Kaiju, as ready-made commands."""

from ..display.actions import activation_actions, usable_abilities
from ..display.corrections import act_action, before_settling, card_changes
from ..display.views import Action, Avatar, Entry
from ..engine.cards import Card
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.seats import Seat, other
from .board import Territories
from .combat import USE, WEAPON
from .moves import ACTIVATE, PLAY
from .reflexes import REFLEX, script
from .state import KaijuPiece
from .turn import DECLARE

AVATAR = Avatar(
    "kaiju",
    (
        Entry("belly", "Belly", 20, least=1),
        Entry("grit", "Grit", 1),
        Entry("tough", "Tough", 1),
        Entry("brute", "Brute", 2),
    ),
)
_ANY = Ref(UNSCANNED)
_MENDABLE = ("timing", "price")
_DAMAGE = Entry("damage", "Damage on the card", 3)


def _priced(table: Territories, label: str, commands: tuple[str, ...], *fields: Entry, usual: int) -> Action:
    """The last command is paid for. The cost is asked even at 0 energy, as an item may have been missed."""
    ready = table.state[table.state.active].energy
    cost = Entry("cost", "Its cost in energy", min(usual, ready), remember=False)
    return Action(label, (*commands[:-1], f"{commands[-1]} cost={{cost}}"), (*fields, cost))


def unscanned_attack(table: Territories, label: str) -> Action:
    seat = table.state.active
    use = (*table.steps_to(seat, "rumble"), f"{seat} use ? damage={{damage}}")
    return _priced(table, label, use, _DAMAGE, usual=2)


def menu(table: Territories) -> list[Action]:
    """For cards that aren't scanned. Each steps on to its own phase, so that nobody need count presses."""
    state = table.state
    if state.question:
        return []
    seat, ready = state.active, state[state.active].energy
    to_rumble = table.steps_to(seat, "rumble")
    actions = []
    if state.attack and REFLEX.allows(table, Command("reflex", other(state.attack.seat), _ANY), "price"):
        actions.append(Action("Reflex, unscanned", (f"{other(state.attack.seat)} reflex ?",)))
    if state.stage != "rumble" and PLAY.allows(table, Command("play", seat, _ANY), *_MENDABLE):
        actions.append(Action("Energy item", (*table.steps_to(seat, "plot"), f"{seat} play ?")))
    if not state.used_weapon and USE.allows(table, Command("use", seat, _ANY), *_MENDABLE):
        actions.append(unscanned_attack(table, "Attack, unscanned"))
    if state.stage != "rumble":
        learn = (*table.steps_to(seat, "plot"), f"{seat} learn ?")
        actions.append(_priced(table, "Learn, unscanned", learn, usual=1))
    if WEAPON.allows(table, Command("weapon", seat, number=0), *_MENDABLE):
        energy = Entry("energy", "Energy for the weapon", ready, remember=False)
        actions.append(Action("Weapon", (*to_rumble, f"{seat} weapon {{energy}}"), (energy,)))
    actions += usable_abilities(
        table, [*ACTIVATE.allowed(table, seat), *ACTIVATE.allowed(table, other(seat))]
    )
    if DECLARE.allowed(table, seat):
        actions.append(Action("Declare Rumble", ("declare rumble",)))
    items = Entry("change", "Items to add or remove", 1, least=-99, remember=False)
    return [*actions, Action("Correct energy items", (f"{seat} items {{change:+}}",), (items,), by_hand=True)]


def adjustments(table: Territories) -> list[Action]:
    strike = table.state.attack
    if not strike or is_cancelled(table):
        return []
    return before_settling(table, [(table.kaiju(strike.seat), "damage")])


def is_cancelled(table: Territories) -> bool:
    """A Reflex has worked, and the attack is open only while a text is read."""
    return any(task.verb == "cancel" for task in table.state.agenda)


def answers(table: Territories) -> list[Action]:
    """K12. No hand is seen, so it is any Reflex."""
    reflex = f"{other(table.state.active)} reflex ?"
    return [Action("A Reflex works", (f"{reflex} success",)), Action("A Reflex fails", (f"{reflex} fail",))]


def hand_actions(table: Territories, seat: Seat, card: Card) -> list[Action]:
    ref = Ref(card.id)
    to_plot, to_rumble = table.steps_to(seat, "plot"), table.steps_to(seat, "rumble")
    learn = Action("Learn", (*to_plot, f"{seat} learn {ref}"))
    use = Action("Use", (*to_rumble, f"{seat} use {ref}"))
    outcomes = {"It works": " success", "It fails": " fail", "Roll for me": " roll"}
    if script(table, table.card(card.id)).certain:
        outcomes = {"Play": ""}
    actions = {
        "energy": [Action("Play", (*to_plot, f"{seat} play {ref}"))],
        "attack": [use, learn] if table.learned(seat, table.card(card.id)) else [learn, use],
        "ally": [use],
        "kaiju": activation_actions(table, own) if (own := table.kaiju(seat)).card == card.id else [],
        "reflex": [Action(label, (f"{seat} reflex {ref}{word}",)) for label, word in outcomes.items()],
    }
    return actions.get(card.kind, [])


def piece_actions(table: Territories, piece: KaijuPiece) -> list[Action]:
    seat = piece.owner
    actions = activation_actions(table, piece)
    if piece.role == "attack":
        actions.insert(0, Action("Use", (*table.steps_to(seat, "rumble"), f"{seat} use {Ref(piece.card)}")))
    if piece.role != "kaiju":
        labels = {"destroy": "Dump", "return": "Return to hand"}
        actions += [act_action(table, piece, verb, label) for verb, label in labels.items()]
    return [*actions, *card_changes(table, piece)]

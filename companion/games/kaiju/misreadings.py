"""What a Kaiju table may have forgotten, and how odd each way of playing is."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..display.slips import (
    BY_NEXT,
    FORGOTTEN,
    FROM_FIELD,
    FROM_HAND,
    UNLIKELY,
    Gap,
    Latest,
    Slip,
    missed_card,
    scan_of,
)
from ..display.views import Action
from ..engine.cards import folded
from ..engine.commands import UNSCANNED, Command, Ref
from ..engine.events import Event
from .board import Territories
from .menu import unscanned_attack
from .moves import PLAY

_SOMETHING_ELSE = 3.0
_PAID_IN = {"learn": "plot", "use": "rumble", "weapon": "rumble"}


def oddness(table: Territories, command: Command, events: Sequence[Event]) -> float:
    """`table` is as it was before the command."""
    doubt = BY_NEXT * (command.verb == "next" and not table.state.attack)
    for event in events:
        if event.kind in ("learned", "reflex") or (
            event.kind == "attack" and event.card and table.card(event.card).kind == "ally"
        ):
            doubt += FROM_HAND
        elif event.kind in ("played", "attack", "activated"):
            doubt += FROM_FIELD  # a deck has few kinds of energy, and one is played in most turns
    return doubt


def slips(table: Territories, gap: Gap) -> Iterator[Slip]:
    """`table` is as it was at the gap."""
    state, following, latest = table.state, gap.following, gap.latest.command
    short = gap.latest.refused and latest.verb in ("scan", "learn", "use", "weapon", "activate", "reflex")
    due = state.stage != "rumble" and PLAY.allows(
        table, Command("play", state.active, Ref(UNSCANNED)), "timing", "price"
    )
    if short and due and latest.seat == state.active:
        yield _item(table, gap)
    if gap.turns_ago:
        return
    scanned = table.card(following.ref.name) if following.verb == "scan" else None
    theirs = scanned and following.by != state.active
    if scanned and theirs and scanned.kind != "reflex":
        yield Slip(Action(f"END; {table.who(following.by)}'s turn", ("end",)), FORGOTTEN)
    elif theirs or (following.verb == "next" and not state.attack):
        yield _attack(table, gap)
    elif scanned and state.rules.strict_phases and state.stage != "rumble":
        yield Slip(Action("NEXT, then scan it", ("next",)), FORGOTTEN)
    if latest.verb == "scan" and latest.by == state.active and state.stage != "rumble":
        card = table.card(latest.ref.name)
        if card.kind == "attack" and not table.learned(latest.by, card):
            yield Slip(Action("Use it: learned this turn", (str(latest),)), FORGOTTEN)


def _item(table: Territories, gap: Gap) -> Slip:
    seat = table.state.active
    items = [table.card(card.id) for card in gap.latest.decks[seat] or table.cards if card.kind == "energy"]
    listed = items if gap.latest.decks[seat] else list({card.energy: card for card in items}.values())
    unscanned = Action("An unscanned item", (*table.steps_to(seat, "plot"), f"{seat} play ?"))
    known = [scan_of(seat, card) for card in listed]
    return missed_card("An energy item was missed", "Which item was played?", known, unscanned, FORGOTTEN)


def _attack(table: Territories, gap: Gap) -> Slip:
    state = table.state
    unused = {
        piece.card: table.face(piece)
        for piece in sorted(table.row(state.active, "attack"), key=lambda piece: not piece.owed)
        if folded(table.name(piece)) not in state.used
    }
    allies = [card for card in gap.latest.decks[state.active] if card.kind == "ally"]
    known = [scan_of(state.active, card) for card in [*unused.values(), *allies]]
    unscanned = unscanned_attack(table, "An unscanned attack")
    return missed_card("An attack was missed", "Which attack was used?", known, unscanned, FORGOTTEN)


def other_meanings(table: Territories, latest: Latest) -> Iterator[Slip]:
    """What to do in place of a scan or END. `table` is as it was before it."""
    state, command = table.state, latest.command
    card = table.card(command.ref.name) if command.verb == "scan" else None
    if card and command.by == state.active:
        yield from _in_own_turn(table, latest)
    elif latest.refused and command.verb in _PAID_IN and command.by == state.active and state.turn > 1:
        yield _with_an_item(table, command)
    elif (owed := table.owed(state.active)) and command.verb in ("scan", "end", "next"):
        # K8: an attack that was learned has been used, whether it was scanned again or not.
        uses = (
            *table.steps_to(state.active, "rumble"),
            *(f"{state.active} use {Ref(piece.card)}" for piece in owed),
        )
        if latest.refused and not (card and card.kind == "reflex"):
            then = ("end", str(command)) if card else ("end",)
            yield Slip(
                Action(f"Use {table.name(owed[0])}, then END", (*uses, *then)),
                _SOMETHING_ELSE * (command.verb == "next"),
            )
    elif card and card.kind == "reflex":
        new = unscanned_attack(table, "Answer an unscanned attack")
        doubt = 0 if state[state.active].partly_scanned else UNLIKELY
        yield Slip(replace(new, commands=(*new.commands, str(command))), doubt)


def _with_an_item(table: Territories, command: Command) -> Slip:
    """For a cost that there is too little energy for."""
    state, seat = table.state, command.by
    if state.stage == "rumble" or state.played_energy:
        steps = (f"{seat} items +1", *table.steps_to(seat, _PAID_IN.get(command.verb, state.stage)))
    else:
        to_rumble = ("next",) * (_PAID_IN.get(command.verb) == "rumble")
        steps = (*table.steps_to(seat, "plot"), f"{seat} play ?", *to_rumble)
    unscanned = state[seat].partly_scanned or (command.card and command.ref.unscanned)
    return Slip(Action("Add an item, then this", (*steps, str(command))), 0 if unscanned else UNLIKELY)


def _in_own_turn(table: Territories, latest: Latest) -> Iterator[Slip]:
    state, scan = table.state, latest.command
    seat, card = scan.by, table.card(scan.ref.name)
    doubt = 0 if state[seat].partly_scanned else UNLIKELY
    to_plot, to_rumble = (table.steps_to(seat, phase) for phase in ("plot", "rumble"))
    known = card.kind == "attack" and table.learned(seat, card)
    if state.rules.strict_phases and (steps := to_rumble if known or card.kind == "ally" else to_plot):
        yield Slip(Action("NEXT, then scan it", (*steps, str(scan))), 0)
    if latest.refused and state.turn > 1 and card.kind != "energy":
        yield _with_an_item(table, scan)
    if known and state.stage != "rumble":
        yield Slip(Action("Learn another copy", (*to_plot, f"{seat} learn {scan.ref}")), _SOMETHING_ELSE)
    # Only a seat that has had a turn can have learned it, and it must be able to pay for the use.
    if card.kind == "attack" and not known and state.turn > 2 and table.can_pay(seat, table.cost(seat, card)):
        yield Slip(Action("Use it: learned before", (*to_rumble, f"force {seat} use {scan.ref}")), doubt + 1)

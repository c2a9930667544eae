"""What a Barrenia table may have forgotten, and how odd each way of playing is."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..display.slips import (
    ANY_CARD,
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
from ..display.views import Action, Entry
from ..engine.commands import Command
from ..engine.copies import told_apart
from ..engine.events import Event
from ..engine.seats import Seat, other
from .board import Field
from .combat import able_soldiers, unfit

_UNPAID = 4.0
_NO_CLASH = 0.5  # with a Soldier that could attack
_IDLE_CLASH = 2.0  # nobody steps to Clash only to end the turn, so the first attack takes this back
_LOSING_COUNTER = 1.2  # it costs the Soldier, and the damage comes all the same
_ONE_MORE_ATTACK = 1.4
_UNANSWERED = 2.0  # that an attack was left open too, with the displays asking for its answer


def oddness(field: Field, command: Command, events: Sequence[Event]) -> float:
    """`field` is as it was before the command."""
    state, doubt = field.state, 0.0
    for event in events:
        if event.kind in ("paid", "played"):
            doubt += FROM_HAND if event.card or command.card else _UNPAID
        elif event.kind in ("attack", "counter", "activated"):
            doubt += FROM_FIELD
        elif event.kind == "won" and event.seat == state.active:
            doubt += _LOSING_COUNTER
    if any(event.kind == "attack" for event in events):
        doubt -= _IDLE_CLASH * (not any(piece.rested for piece in field.soldiers(state.active)))
    if command.verb in ("next", "end") and not state.attack:
        doubt += BY_NEXT * (command.verb == "next" and state.stage != "play")
        doubt += _IDLE_CLASH * (
            command.verb == "next" and state.stage == "play" and "clash" not in field.skipped
        )
        if command.verb == "end" and state.stage == "play" and "clash" not in field.skipped:
            doubt += _NO_CLASH * bool(able_soldiers(field, state.active, "attack"))
    return doubt


def slips(field: Field, gap: Gap) -> Iterator[Slip]:
    """`field` is as it was at the gap."""
    state, following = field.state, gap.following
    if gap.latest.refused:
        yield from _same_card(field, gap.latest)
    if gap.turns_ago:
        return
    scanned = field.card(following.ref.name) if following.verb == "scan" else None
    theirs = scanned and following.by != state.active
    if state.stage in ("reset", "draw", "energize") and not theirs:
        yield _payment(field, gap)
    if (
        state.stage == "play"
        and "clash" not in field.skipped
        and scanned
        and scanned.kind == "soldier"
        and not theirs
    ):
        yield Slip(Action(f"{scanned.name} attacked" if gap.back else "Attack with it", ("next",)), FORGOTTEN)
    if state.stage == "clash" and (theirs or (following.verb == "next" and not state.attack)):
        yield _attacker(field)
    if scanned and theirs and not _answers_attack(field, gap):
        does = "detaches" if scanned.kind == "vessel" else "pays"
        label = f"END; {field.who(following.by)} {does} {scanned.name if gap.back else 'it'}"
        yield Slip(Action(label, ("end",)), FORGOTTEN + _UNANSWERED * bool(state.attack))


def _answers_attack(field: Field, gap: Gap) -> bool:
    """So it does if the attacker played on from it, or it is a Soldier there that may not counter."""
    scan, latest = gap.following, gap.latest.command
    if gap.back:
        return bool(field.state.attack) and (latest.verb, latest.seat) != ("scan", scan.by)
    return bool(field.state.attack and gap.latest.refused and field.copies(scan.ref, field.soldiers(scan.by)))


def _same_card(field: Field, latest: Latest) -> Iterator[Slip]:
    """The refused card's own earlier scan."""
    state, scan = field.state, latest.command
    if scan.verb not in ("scan", "attack", "counter") or scan.by != state.active or scan.ref.unscanned:
        return
    card = field.card(scan.ref.name)
    there = field.copies(scan.ref, [piece for piece in latest.state.pieces if piece.owner == scan.by])
    if card.kind == "soldier" and state.stage == "play" and latest.state.stage == "clash" and not there:
        yield Slip(Action("It was played earlier", (str(replace(scan, verb="scan")),)), FORGOTTEN)
    elif card.kind == "vessel" and state.stage in ("reset", "play"):
        label = "It was attached earlier" if state.stage == "play" else "It was detached in Reset"
        yield Slip(Action(label, (str(scan),)), FORGOTTEN)


def _payment(field: Field, gap: Gap) -> Slip:
    seat, following = field.state.active, gap.following
    played = field.card(following.ref.name).cost or 0 if following.verb == "scan" else 0
    cost = Entry("cost", "Its Cost", max(0, played - field.state[seat].energy), remember=False)
    pay = (*(field.steps_to("energize") or ()), f"{seat} energize ? cost={{cost}}")
    unscanned = Action("An unscanned card", pay, (cost,))
    deck = [card for card in gap.latest.decks[seat] if card.payable]
    choices = (*(scan_of(seat, card) for card in sorted(deck, key=lambda card: card.name)), unscanned)
    label = "The payment was missed" if gap.back else "Play it instead"
    action = Action(
        label, pay, (cost,), question="Scan the card that was paid", choices=choices, any_card=ANY_CARD
    )
    if field.state[seat].partly_scanned and not gap.back:
        # All that is known of an unscanned payment is that it covered what was played.
        oddness_of_steps = FROM_HAND + BY_NEXT * (len(pay) - 1)  # for this seat, none of that is odd
        return Slip(Action(label, unscanned.filled({})), -oddness_of_steps)
    payable = deck or [card for card in field.cards if card.payable]
    dearest = sorted(payable, key=lambda card: field.card(card.id).cost or 0)[-1:]
    # The trial pays one card, and stands for any.
    return Slip(action, FORGOTTEN - FROM_HAND, [scan_of(seat, card).commands for card in dearest])


def _attacker(field: Field) -> Slip:
    seat = field.state.active
    known = [
        Action(told_apart(field, piece), (f"{seat} attack {field.ref(piece)}",))
        for piece in able_soldiers(field, seat, "attack")
    ]
    unscanned = Action("An unscanned Soldier", (f"{seat} attack ?",))
    doubt = _ONE_MORE_ATTACK if known or field.state[seat].partly_scanned else UNLIKELY
    return missed_card("An attack was missed", "Which Soldier attacked?", known, unscanned, doubt)


def other_meanings(field: Field, latest: Latest) -> Iterator[Slip]:
    """What to do in place of a scan, mostly where some cards go unscanned. `field` is as before it."""
    scan, state = latest.command, field.state
    if scan.verb != "scan" or scan.ref.unscanned:
        return
    seat, card = scan.by, field.card(scan.ref.name)
    doubt = _doubt_of_unscanned(field, seat, latest)
    copies = field.copies(scan.ref, field.own(seat))
    to_clash = field.steps_to("clash") if card.kind == "soldier" else None
    if seat != state.active:
        if to_clash is not None and not copies and state.attack:
            yield Slip(Action("Counter with it", (f"force {scan}",)), doubt)
        if to_clash and any(not unfit(field, piece, "counter") for piece in copies):
            yield Slip(
                Action("Counter an unscanned attack", (*to_clash, f"{other(seat)} attack ?", str(scan))),
                doubt + 1,
            )
        return
    short = max(0, (card.cost or 0) - state[seat].energy)
    if short and state.stage == "play" and doubt < UNLIKELY:
        yield Slip(Action(f"Add {short} Energy, play it", (f"{seat} energy +{short}", str(scan))), doubt + 1)
    if state.stage == "play" and (copies or (card.kind == "vessel" and field.holder(seat))):
        yield Slip(Action("Activate it", (str(replace(scan, verb="activate")),)), FORGOTTEN + 1)
    if to_clash is not None and (copies or doubt < UNLIKELY):
        # Its own code says that this very copy is on the field, so it wasn't paid.
        known = scan.ref.copy and any(piece.copy for piece in copies)
        attack = Action("Attack with it", (*to_clash, str(scan) if copies else f"force {scan}"))
        yield Slip(attack, -_UNPAID if known else doubt + 2 * bool(to_clash))


def _doubt_of_unscanned(field: Field, seat: Seat, latest: Latest) -> float:
    """That this seat left cards unscanned on purpose, so that its numbers are right without them."""
    if field.state[seat].partly_scanned:
        return 0
    unpaid = any(event.kind == "paid" and event.seat == seat and not event.card for event in latest.told)
    return _UNPAID if unpaid else UNLIKELY

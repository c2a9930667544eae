"""What the box and the phones offer once a scan or a press was refused or misread."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ..games.display.slips import ANY_CARD
from ..games.display.views import Action
from ..games.engine.commands import Command
from ..games.engine.refusal import NO_SUCH_CARD, STALE, Refusal
from ..match import late
from ..match.gestures import identified
from ..match.notation import Late, Line, check, parse
from ..match.orders import Refused
from ..match.recent import Recent
from ..match.snapshot import Snapshot, once_per_snapshot
from ..match.table import Table
from ..storage.library_file import LibraryError
from .presses import asking

(_SCAN,) = ANY_CARD
LATE_SCAN = f"late {_SCAN}"


class Repairs(NamedTuple):
    likely: list[Action]
    any_scan: list[Action]  # the offer that takes any card, for a table that scans
    unlikely: list[Action]
    refused: bool = False
    seen: bool = False  # the first are for what a camera sees

    @property
    def all(self) -> list[Action]:
        return [*self.likely, *self.any_scan, *self.unlikely]


NO_REPAIRS = Repairs([], [], [])


def as_late(back: int, lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"late {back} {line}" for line in lines)


def with_scan(any_card: Iterable[str], scan: Command) -> tuple[str | Line, ...]:
    """An action's `any_card`, with this scan in the place that it leaves."""
    places: dict[str, Line] = {_SCAN: scan, LATE_SCAN: Late(None, scan)}
    return tuple(places.get(line, line) for line in any_card)


def _search(now: Snapshot, refused: Sequence[Command] = (), within: int | None = None) -> Repairs:
    # A table that never scans, and is never refused, doesn't load it.
    from .repairs import find

    return find(now.recent(refused), now.decks, within=within)


@once_per_snapshot
def misread(now: Snapshot) -> list[Action]:
    """If the last move was a scan, what else it may well have meant. This much is cheap to find."""
    last = next(now.recent().steps, None) if now.position else None
    return _search(now, within=1).likely if last and last.command.verb == "scan" else []


@once_per_snapshot
def repairs(now: Snapshot) -> Repairs:
    """All of them, which takes a search, so it waits until somebody asks."""
    found = _search(now) if now.position else NO_REPAIRS
    others = now.just_replaced.others if now.just_replaced else ()
    return found._replace(unlikely=[*others, *found.unlikely])


def instead_of(table: Table, refused: Refused) -> Repairs:
    """What may have been forgotten before these moves, or meant by them."""
    now, order = table.now.value, refused.order
    if not (at := now.position) or refused.rule in (STALE, NO_SUCH_CARD):
        return NO_REPAIRS
    game, cards, moves = at.match.game, at.match.cards, []
    try:
        for line in map(asking, order.lines) if order.sender else order.lines:
            if not isinstance(line, Command) or line.verb not in game.forms or game.is_correction(line):
                return NO_REPAIRS
            if line.verb == "choose":
                return NO_REPAIRS  # a repair passes over an answer that doesn't fit, so any would do
            check(line, game)
            moves.append(identified(line, game, cards, table.library))
        return _search(now, moves)
    except (Refusal, LibraryError):
        return NO_REPAIRS


def placings(now: Snapshot, missed: Command, then: Sequence[str]) -> list[Action]:
    """For a scan that should have come earlier. `then` is what was refused for want of it."""
    refused = [parse(line, now.game) for line in then]
    recent = now.recent(refused)
    return [each.offer(refused, recent.match.game) for each in late.placings(recent, missed)]


def answer_again(now: Snapshot) -> list[Action]:
    """UNDO takes a move back whole. This goes back only to its last question."""
    return [Action("Change the answer", (f"undo {now.gesture_length}",))] * (
        now.undo > now.gesture_length > 0
    )


@once_per_snapshot
def elsewhere(now: Snapshot) -> list[Action]:
    """Another zone, holder or copy for the last card. Whatever it asked is asked again."""
    if not now.position:
        return []
    recent = now.recent()
    if now.just_replaced:
        return _elsewhere_late(recent, now.just_replaced)
    for back, step in enumerate(recent.steps, 1):
        if recent.match.game.is_correction(step.command):
            break
        if not step.before.question:
            told = [event for at in range(back, 0, -1) for event in recent.step(at).events]
            places = recent.other_places(step._replace(events=told), recent.state(0))
            return [replace(place, commands=(f"undo {back}", *place.commands)) for place in places]
    return []


def _elsewhere_late(recent: Recent, replaced: late.Replaced) -> list[Action]:
    """The same for a card that has just been entered late."""
    if (back := replaced.until - replaced.first + 1) > recent.length:
        return []
    return [
        replace(place, commands=("undo", *as_late(len(replaced.rows), place.commands), *replaced.then))
        for place in recent.other_places(recent.step(back), recent.state(back - 1))
    ]

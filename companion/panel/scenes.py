"""Decides what is on the displays as time passes: pages of news, refusals that fade, and idling."""

import math
from collections.abc import Callable, Collection

from ..games.display.views import View
from ..games.engine.seats import SEATS
from ..inputs import offers
from ..library.scan_jobs import Progress
from ..match.snapshot import Snapshot
from ..match.table import DAMAGE, JOURNAL
from .controls.controls import Controls
from .screens.drawing import MESSAGE_LINES, MESSAGE_WIDTH
from .screens.font import wrap
from .screens.overlays import has_pages
from .screens.scene import Choice, Dial, Invitation, Join, Light, Objection, Overlay, Scene, ScreenName

PAGE_TIME = 2.5
FRAMED_PAGE_TIME = 4.0
FLASH_TIME = 1.5
OBJECTION_TIME = 8.0
RESULT_TIME = 120.0
DIM_AFTER = 120.0  # from the moment that the table went idle
BLANK_AFTER = 600.0
_MOST_DISAGREEMENTS = 2  # phones list them all
ADDRESS_CHECK = 5.0  # Wi-Fi often comes up after we do


class Scenes:
    def __init__(
        self,
        controls: Controls,
        invitation: Callable[[], Invitation],
        idle_after: float,
        now: float,
        displays: Collection[ScreenName] = SEATS,
    ) -> None:
        self._displays = displays
        self._framed: tuple[Overlay | None, float] = (None, now)  # and since when
        self._controls = controls
        self._invitation = invitation
        self._idle_after = idle_after
        self._touched = now
        self._seq = controls.look().seq
        self._faults: dict[str, str] = {}
        self._fresh_faults: list[str] = []
        self._disagreed: dict[str, int] = {}  # each with the seq at which it came
        self._job: Progress | None = None
        self._pairing: tuple[str, tuple[str, ...]] | None = None
        self._pages: list[list[str]] = []
        self._paging_since = now
        self.deadline = math.inf

    def touch(self, now: float) -> None:
        self._touched, self._fresh_faults = now, []

    def scene(self, now: float) -> Scene:
        """Also sets `deadline`, the next time at which the scene changes by itself."""
        controls, self.deadline = self._controls, math.inf
        snapshot, faults = controls.look(), controls.table.faults.value
        if snapshot.seq != self._seq:
            self._seq, self._paging_since = snapshot.seq, now
            self.touch(now)
        if (job := controls.scan_jobs.progress.value) is not self._job:
            self._job = job
            self.touch(now)
        if (pairing := controls.next_pairing) != self._pairing:
            self._pairing = pairing
            # The table may have gone idle while the others finished their round.
            if pairing:
                controls.inviting = False
                self.touch(now)
        if new := [part for part, message in faults.items() if self._faults.get(part) != message]:
            self._touched, self._fresh_faults = now, [*self._fresh_faults, *new]
        self._faults = faults

        view = snapshot.view
        idle_after = min(RESULT_TIME, self._idle_after) if view is None or view.winner else self._idle_after
        idle = self._after(idle_after, now)
        light: Light = "bright"
        if idle and self._after(idle_after + DIM_AFTER, now):
            light = "off" if self._after(idle_after + BLANK_AFTER, now) else "dim"
        if idle:
            controls.menu, controls.inviting = None, view is not None
        overlay, dialog = self._overlay(view, now), controls.menu or controls.question
        # A seat with no display of its own must use another.
        only_for = (
            dialog.only_for
            if dialog and overlay is dialog.shown and dialog.only_for in self._displays
            else None
        )
        asked = view.question if view and not controls.menu and controls.table.on_mat(snapshot) else None
        if isinstance(overlay, Choice) and asked and asked.on_field:
            overlay = overlay._replace(takes_tilt=True)
        overlay = self._paged(overlay, now) if light != "off" else overlay
        if isinstance(overlay, Join) and light != "off":
            self.deadline = min(self.deadline, now + ADDRESS_CHECK)
        message, more = self._page(snapshot, view, now) if view and not overlay else ((), False)
        flash = controls.flash.text and not self._past(controls.flash.at + FLASH_TIME, now)
        heading = controls.flash.text if flash else ""
        doubted = bool(view and view.winner and offers.repairs(snapshot).likely)
        trouble = bool(faults or controls.table.disagreements.value)
        return Scene(
            view, overlay, message, more, heading, trouble, JOURNAL in faults, light, doubted, only_for
        )

    def _paged(self, overlay: Overlay | None, now: float) -> Overlay | None:
        if overlay != self._framed[0]:
            self._framed = (overlay, now)
        if not isinstance(overlay, Choice | Dial | Objection) or not has_pages(overlay):
            return overlay
        page = int((now - self._framed[1]) / FRAMED_PAGE_TIME)
        self.deadline = min(self.deadline, self._framed[1] + (page + 1) * FRAMED_PAGE_TIME)
        return overlay._replace(page=page)

    def _past(self, when: float, now: float) -> bool:
        """If the moment is still to come, we wake for it."""
        if now < when:
            self.deadline = min(self.deadline, when)
        return now >= when

    def _after(self, delay: float, now: float) -> bool:
        """Whether the table has been left alone for `delay`."""
        return self._past(self._touched + delay, now)

    def _overlay(self, view: View | None, now: float) -> Overlay | None:
        controls = self._controls
        if controls.objection and self._after(OBJECTION_TIME, now):
            controls.objection = None
        if controls.objection:
            return controls.objection
        # With no match on show, there is no line for news.
        fresh = [
            part for part in self._fresh_faults if part in self._faults and part not in (JOURNAL, DAMAGE)
        ]
        if fresh and (view is None or self._job) and not self._after(OBJECTION_TIME, now):
            return Objection(fresh[-1].upper(), f"{self._faults[fresh[-1]]}.", None)
        if self._job:
            return self._job
        if controls.menu:
            return controls.menu.shown
        if view is None or controls.inviting:
            hint = "ALT: recover" if DAMAGE in self._faults else "NEXT: play"
            hint = "NOT SAVING" if JOURNAL in self._faults else hint
            return Join(self._invitation(), "NEXT: back" if view else hint)
        return controls.question.shown if controls.question else None

    def _page(self, snapshot: Snapshot, view: View, now: float) -> tuple[tuple[str, ...], bool]:
        told = [f"{part}: {self._faults[part]}." for part in self._fresh_faults if part in self._faults]
        attack = [view.attack.arithmetic, *view.attack.reminders] if view.attack else []
        news = [*snapshot.news, *(each for each in attack if each not in snapshot.news)]
        told += [self._controls.note] if self._controls.note else news
        lines = _flow(told)
        on_mat = self._controls.table.on_mat(snapshot)
        view = (on_mat and snapshot.mat_view) or view
        other = [] if self._controls.note or on_mat else offers.elsewhere(snapshot)[:1]
        if view.winner:
            hints = [f"Tap ALT for {self._pairing[0]}."] if self._pairing else []
        else:
            hints = [*(f"ALT+NEXT: {each.label}." for each in other), view.prompt, *_lasting(view)]
        lines = self._with_disagreements(lines, snapshot.seq)
        for hint in hints:
            # What to do next has a page of its own if it doesn't fit under the news.
            more, free = wrap(hint, MESSAGE_WIDTH)[:MESSAGE_LINES], -len(lines) % MESSAGE_LINES
            lines += more if len(more) <= free else [""] * free + more
        pages = [lines[at : at + MESSAGE_LINES] for at in range(0, len(lines), MESSAGE_LINES)] or [[]]
        if pages != self._pages:
            self._pages, self._paging_since = pages, now
        turned = int((now - self._paging_since) / PAGE_TIME)
        if len(pages) > 1:
            self.deadline = min(self.deadline, self._paging_since + (turned + 1) * PAGE_TIME)
        return tuple(filter(None, pages[turned % len(pages)])), len(pages) > 1

    def _with_disagreements(self, news: list[str], seq: int) -> list[str]:
        """Each has pages of its own. One that is new goes before the news, until the next move."""
        shown = self._controls.table.disagreements.value[:_MOST_DISAGREEMENTS]
        self._disagreed = {each.text: self._disagreed.get(each.text, seq) for each in shown}
        for each in shown:
            said = wrap(f"{each.text}.", MESSAGE_WIDTH) + ["Tap ALT to mend it."] * bool(each.repairs)
            first, second = (said, news) if self._disagreed[each.text] == seq else (news, said)
            news = first + [""] * (-len(first) % MESSAGE_LINES) + second
        return news


def _lasting(view: View) -> list[str]:
    return [
        f"{player.name}: {', '.join(each.badge for each in player.lasting)}."
        for player in view.seats.values()
        if player.lasting
    ]


def _flow(sentences: list[str]) -> list[str]:
    """Each sentence starts a line, unless it fits whole behind one that has ended."""
    lines: list[str] = []
    for sentence in filter(None, sentences):
        if (
            lines
            and lines[-1][-1] in ".!"
            and len(joined := wrap(f"{lines[-1]} {sentence}", MESSAGE_WIDTH)) == 1
        ):
            lines[-1:] = joined
        else:
            lines += wrap(sentence, MESSAGE_WIDTH)
    return lines

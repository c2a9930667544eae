"""The service's runs: one at a time, in the background, of a size that a phone may ask for."""

import logging
import os
import secrets
import threading
from typing import Annotated

from msgspec import Meta, Struct

from ..games import GAMES
from ..library.library import Library
from ..library.sheets import Sheet
from . import lineup
from .at_the_table import AtTheTable
from .bots import DEFAULT
from .plan import MOST_DECKS, USUAL_MATCHES, BadPlan, Plan
from .planning import make_plan
from .runs import Run
from .samples import Kept, Replay
from .workers import cores

MOST_IN_ALL = 20_000  # matches, over every pairing and variant
LONGEST_MINUTES = 20
_MEMORY_A_WORKER = 256 * 1024**2  # so a Pi Zero has one, and room for a large job beside it
log = logging.getLogger("companion")


class Order(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: str
    decks: Annotated[list[str], Meta(max_length=10 * MOST_DECKS)]
    matches: int = USUAL_MATCHES
    seed: int = 1
    bot: str = DEFAULT
    edit: str = ""  # the key of a sheet that was sent beforehand
    rules: dict[str, str] = {}
    sweep: str = ""

    def plan(self, library: Library, edit: Sheet | None) -> Plan:
        if self.game not in GAMES:
            raise BadPlan("There is no such game")
        plan = make_plan(
            library,
            [lineup.named(library, name, self.game) for name in self.decks],
            matches=self.matches,
            seed=self.seed,
            bot=self.bot,
            versus=edit,
            rules=self.rules,
            sweep=self.sweep,
        )
        if (total := plan.size * len(plan.variants)) > MOST_IN_ALL:
            fitting = MOST_IN_ALL // (total // plan.matches)
            raise BadPlan(
                f"That is {total:,} matches in all, and a run from here may have {MOST_IN_ALL:,}. "
                f"Ask for up to {fitting:,} a pairing, or use `companion simulate`"
            )
        return plan


class Job:
    def __init__(self, order: Order, plan: Plan, table: AtTheTable) -> None:
        self.key = secrets.token_hex(6)
        self.order, self.run, self.table = order, Run(plan), table
        self._replay: tuple[Kept, Replay] | None = None
        self._thread = threading.Thread(target=self._play, name="simulating", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self.run.stop()
        self._thread.join()

    def replay(self, kept: Kept) -> Replay:
        """The last one is held, as each of its steps is asked for in turn."""
        if not (held := self._replay) or held[0] is not kept:
            held = self._replay = kept, Replay(self.run.plan, kept)
        return held[1]

    def _play(self) -> None:
        why = f"It was stopped after {LONGEST_MINUTES} minutes, which is as long as a run from here may take"
        limit = threading.Timer(60 * LONGEST_MINUTES, self.run.stop, [why])
        limit.start()
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        try:
            self.run.play(max(1, min(cores(), memory // _MEMORY_A_WORKER)), background=True)
        # Nobody else is there to tell the phone.
        except Exception as error:
            log.exception("A simulation failed")
            self.run.stop(f"The run failed: {error}")
        finally:
            limit.cancel()

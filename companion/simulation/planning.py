"""Turns what a designer asked for into a plan, or says why it can't be played."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..library.library import Library
from ..library.sheets import Sheet
from . import variants
from .bots import BOTS, DEFAULT
from .lineup import Entrant, line_up
from .plan import LARGEST_SEED, MOST_MATCHES, USUAL_MATCHES, BadPlan, Plan
from .sweeps import sweep as swept_over


def make_plan(
    library: Library,
    entrants: Sequence[Entrant],
    *,
    matches: int = USUAL_MATCHES,
    seed: int = 1,
    bot: str = DEFAULT,
    versus: Sheet | None = None,
    rules: Mapping[str, str] | None = None,
    sweep: str = "",
) -> Plan:
    """`versus` and `rules` make one second run together, and a sweep starts from that."""
    if not 1 <= matches <= MOST_MATCHES:
        raise BadPlan(f"A pairing may have from 1 to {MOST_MATCHES:,} matches, not {matches:,}")
    if abs(seed) > LARGEST_SEED:
        raise BadPlan(f"A seed may be up to {LARGEST_SEED}")
    if bot not in BOTS:
        raise BadPlan(f"There is no bot “{bot}”; there are {', '.join(BOTS)}")
    lineup = line_up(entrants)
    game, others, warnings = lineup.game, library.cards(lineup.game), lineup.warnings
    base = variants.as_given(lineup, others)
    second = replace(base, label="After")
    if versus:
        cards, more = variants.edited(lineup, versus)
        second, warnings = variants.with_cards(game, second, cards, others), warnings + more
    if rules:
        second = variants.with_rules(game, second, rules)
    if (versus or rules) and second.plays_like(base):
        warnings.append("The second run has the same cards and rules as the first")
    title, steps = swept_over(lineup, second, sweep, others) if sweep else ("", [])
    return Plan(
        game_name=game.name,
        decks=lineup.decks,
        from_sheets=lineup.from_sheets,
        own_ids=lineup.own_ids,
        base=base,
        versus=second if versus or rules else None,
        sweep=steps,
        swept=title,
        matches=matches,
        seed=seed,
        bot=bot,
        warnings=warnings,
    )

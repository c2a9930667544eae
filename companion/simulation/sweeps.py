"""One number of a card, or one house rule, set to each value of a range in turn."""

import re

from msgspec.structs import replace

from ..games import setup
from ..games.engine.cards import Card, Cards, folded
from ..games.game import AnyGame
from ..library.sheets import Entry, read_row, row_of
from .lineup import Lineup
from .plan import MOST_STEPS, BadPlan, Variant
from .variants import with_cards, with_rules

_RANGE = re.compile(r"([0-9]{1,9}) *(?:\.\.|to|-|–) *([0-9]{1,9})(?: *(?::|by|step) *([0-9]{1,9}))?")
_FORM = "write it as CARD.STAT=0..4 or RULE=8..12, with :2 for steps of 2, or list the values as 1,2,5"


def sweep(lineup: Lineup, variant: Variant, asked: str, others: Cards) -> tuple[str, list[Variant]]:
    """Its title, and a variant for each value."""
    subject, equals, spread = (part.strip() for part in asked.rpartition("="))
    if not (subject and equals):
        raise BadPlan(f"“{asked}” is no sweep; {_FORM}")
    game, values, start = lineup.game, _values(spread), replace(variant, changes=())
    name, dot, column = subject.rpartition(".")
    column = column.strip().lower()
    if not dot:
        if column in game.columns:
            raise BadPlan(f"Say whose {column} to sweep, as in CARD.{column}={spread}")
        steps = [with_rules(game, start, {column: value}) for value in values]
        title = next(rule.label for rule in setup.house_rules(game) if rule.name == column)
    else:
        cards = _cards(lineup, variant, name)
        steps = [
            with_cards(game, start, [_with_cell(game, card, column, value) for card in cards], others)
            for value in values
        ]
        title = f"{cards[0].name}: {column.title()}"
    return title, [replace(step, label=value) for step, value in zip(steps, values, strict=True)]


def stats_of(game: AnyGame, card: Card) -> dict[str, str]:
    """The columns that can be swept, with what each says now. A form offers words for the others."""
    row = row_of(Entry(game.name, card, 1, 1))
    return {
        column: row[column] or "blank"
        for column, offered in game.card_form[row["kind"]].items()
        if column in game.columns and all(each[0].isdigit() for each in offered)
    }


def _values(spread: str) -> list[str]:
    if found := _RANGE.fullmatch(spread):
        first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
        if first > last or not step:
            raise BadPlan(f"“{spread}” has no values; a range goes upward, in steps of 1 or more")
        numbers = range(first, last + 1, step)
        count, values = len(numbers), list(map(str, numbers[:MOST_STEPS]))
    else:
        values = list(dict.fromkeys(filter(None, map(str.strip, spread.split(",")))))
        count = len(values)
    if not count:
        raise BadPlan(f"The sweep has no values; {_FORM}")
    if count > MOST_STEPS:
        raise BadPlan(
            f"That is {count:,} values; a sweep may have {MOST_STEPS}. Take larger steps, as in 0..3000:500"
        )
    return values


def _cards(lineup: Lineup, variant: Variant, name: str) -> list[Card]:
    """By id, or else all that have this name."""
    wanted, cards = folded(name), variant.cards
    found = [card for key, card in cards.items() if folded(lineup.own_ids.get(key, key)) == wanted]
    if found := found or [card for card in cards.values() if folded(card.name) == wanted]:
        return found
    raise BadPlan(f"None of these decks has a card “{name}”")


def _with_cell(game: AnyGame, card: Card, column: str, value: str) -> Card:
    """Read as a sheet's cell is, so that the same values are refused."""
    if column not in (stats := stats_of(game, card)):
        has = f"it has {', '.join(stats)}" if stats else "it has no numbers"
        raise BadPlan(f"{card.name} has no “{column}” to sweep; {has}")
    row = read_row(row_of(Entry(game.name, card, 1, 1)) | {column: value})
    if row.problems:
        raise BadPlan(f"{card.name}: {row.problems[0].message}")
    return replace(card, **{column: getattr(row.entries[0].card, column)})

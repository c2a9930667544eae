"""The cards and rules of a run, and the same again with an edited sheet or a house rule."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from msgspec.structs import replace

from ..games import Catalog, setup
from ..games.engine.cards import Card, Cards, folded
from ..games.engine.refusal import Refusal
from ..games.game import AnyGame
from ..library.library import Library
from ..library.sheets import Entry, Sheet, row_of
from ..library.sheets.model import LOOKS
from .lineup import Lineup
from .plan import BadPlan, Variant, plays_alike

_MOST_NAMED = 5


def as_given(lineup: Lineup, others: Cards) -> Variant:
    """`others` are the library's, which lend their Species as they would at the table."""
    return with_cards(lineup.game, Variant("As given", {}, {}), lineup.cards.values(), others)


def with_cards(game: AnyGame, variant: Variant, cards: Iterable[Card], others: Cards) -> Variant:
    new = {card.id: card for card in cards}
    every = variant.cards | new
    catalog = Catalog(game.vocabulary, [*every.values(), *others])
    changes = [_told(game, variant.cards[key], card) for key, card in new.items() if key in variant.cards]
    return replace(
        variant,
        cards=every,
        lines={key: catalog.lines(card) for key, card in every.items()},
        changes=(*variant.changes, *filter(None, changes)),
    )


def with_rules(game: AnyGame, variant: Variant, asked: Mapping[str, str]) -> Variant:
    rules = {rule.name: rule for rule in setup.house_rules(game)}
    for name in asked.keys() - rules.keys():
        close = get_close_matches(name, rules, n=1)
        hint = f"did you mean {close[0]}?" if close else f"it has {', '.join(rules)}"
        raise BadPlan(f"{game.title} has no house rule “{name}”; {hint}")
    try:
        before, after = (setup.read_rules(game, each) for each in (variant.rules, {**variant.rules, **asked}))
    except Refusal as refusal:
        raise BadPlan(refusal.reason) from refusal
    values = {name: [setup.rule_text(getattr(each, name)) for each in (before, after)] for name in rules}
    changes = [f"{rules[name].label}: {old} → {new}" for name, (old, new) in values.items() if old != new]
    unusual = {name: new for name, (_, new) in values.items() if new != setup.rule_text(rules[name].default)}
    return replace(variant, rules=unusual, changes=(*variant.changes, *changes))


def edited(lineup: Lineup, sheet: Sheet) -> tuple[list[Card], list[str]]:
    """The sheet's cards under the ids of those that they replace, and warnings of what it can't change."""
    entries = [entry for entry in sheet.entries if entry.game == lineup.game.name]
    found = dict(_replacements(lineup.cards, lineup.own_ids, entries))
    recounted = [
        entry.card.name
        for key, entry in found.items()
        if all(deck.copies.get(key) != entry.copies for deck in lineup.decks)
        and len({each.copies for each in entries}) > 1  # all alike, the sheet may have no such column
    ]
    used = {entry.card.id for entry in found.values()}
    unused = [entry.card.name for entry in entries if entry.card.id not in used]
    warnings = [f"In none of these decks, and so not played: {_some(unused)}"] if unused else []
    if recounted:
        warnings.append(
            f"The decks keep their copies, so that the shuffles stay the same: {_some(recounted)}"
        )
    return [replace(entry.card, id=key) for key, entry in found.items()], warnings


def decks_changed(library: Library, game: AnyGame, sheet: Sheet) -> list[str]:
    """The names of those in which the sheet would make a card play differently."""
    cards = {card.id: card for card in library.cards(game)}
    entries = [entry for entry in sheet.entries if entry.game == game.name]
    changed = {
        key for key, entry in _replacements(cards, {}, entries) if not plays_alike(cards[key], entry.card)
    }
    return [deck.name for deck in library.decks(game).values() if changed & deck.copies.keys()]


def _replacements(
    cards: Mapping[str, Card], own_ids: Mapping[str, str], entries: list[Entry]
) -> Iterator[tuple[str, Entry]]:
    """By id. The name will do for an example, or where a sheet has no ids, as in an import."""
    by_id = {folded(entry.card.id): entry for entry in entries}
    ids = {key: folded(own_ids.get(key, key)) for key in cards}
    taken = set(ids.values())
    spare = {folded(entry.card.name): entry for key, entry in by_id.items() if key not in taken}
    for key, card in cards.items():
        name = folded(card.name)
        if (entry := by_id.get(ids[key])) or (
            (entry := spare.get(name)) and (card.example or name in (ids[key], folded(entry.card.id)))
        ):
            yield key, entry


def _told(game: AnyGame, old: Card, new: Card) -> str:
    before, after = (row_of(Entry(game.name, card, 1, 1)) | {"effect": card.script} for card in (old, new))
    cells = [
        f"{column} {before[column] or 'none'} → {cell or 'none'}"
        for column, cell in after.items()
        if column not in LOOKS and cell != before.get(column, cell)
    ]
    return f"{old.name}: {'; '.join(cells)}" if cells else ""


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more

"""Brings a sheet, or one card, into the stored library."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from ..games.engine.cards import folded
from ..storage.library_file import LibraryError
from .card_store import CardStore, Stored
from .library import Library
from .pairing import Pairing, differences
from .sheets import Entry, Sheet, row_of

if TYPE_CHECKING:
    from .art.importing import Found

FROM_THE_PHONE = "Added on a phone"


class Change(Struct, frozen=True):
    what: Literal["added", "changed", "renamed", "gone"]
    name: str
    was: str = ""
    details: tuple[str, ...] = ()
    guessed: bool = False  # no id says that it is a renaming
    decks: tuple[str, ...] = ()  # those that will miss a card that is gone


class Preview(Struct):
    sheet: str  # the stored sheet that this one replaces, or becomes
    others: list[str]
    changes: list[Change]
    unchanged: int
    warnings: list[str]
    revision: int  # of the library that it was worked out from


class Outdated(LibraryError):
    """The library is no longer the one that was previewed."""


def import_sheet(
    library: Library,
    sheet: Sheet,
    name: str,
    *,
    apply: bool,
    replacing: str = "",
    keep_gone: bool = False,
    renames: Mapping[str, str] | None = None,
    pictures: "Found | None" = None,
    seen: int | None = None,
) -> Preview:
    """What importing does, or would do. `name` is the file's; `replacing` says which stored sheet it is.

    `seen` is the revision in the preview that was agreed to.
    """
    if sheet.problems or not sheet.entries:
        cause = "has problems" if sheet.problems else "has no cards"
        raise LibraryError(f"The sheet {cause}, so nothing was imported")
    examples, used_by, most = _examples(library), _decks_by_card(library), library.most_cards
    with (library.file.writing if apply else library.file.reading)() as database:
        card_store = CardStore(database)
        revision = card_store.revision()
        if seen not in (None, revision):
            raise Outdated("The library has changed since the preview, so nothing was imported")
        stored = card_store.cards()
        pairing = Pairing(sheet.entries, stored, renames or {})
        name = replacing or _sheet_name(name, pairing, stored)
        pairing.guess_renames(name)
        _check_ids(pairing, name)
        warnings = [
            *_renumbered(pairing),
            *_reused(pairing, card_store),
            *_shadowing(sheet.entries, examples),
        ]
        dropped = [] if keep_gone else [each for each in pairing.left if name in each.sheets]
        after = [
            *(_stored(new, *old.sheets, name) for new, old in pairing.pairs),
            *(_stored(new, name) for new in pairing.new),
            *(
                each._replace(sheets=tuple(other for other in each.sheets if other != name))
                for each in dropped
            ),
        ]
        gone = [each for each in after if not each.sheets]
        total = len(sheet.entries) + sum(bool(each.sheets) for each in pairing.left) - len(gone)
        if total > most:
            raise LibraryError(f"That would make {total:,} cards; the library holds {most:,}")
        warnings += [*_missed(gone, used_by), *_overridden(pairing, gone, card_store)]
        rows = [*((new, old.card) for new, old in pairing.pairs), *((new, None) for new in pairing.new)]
        art = pictures.compare(database, rows) if pictures else None
        if apply:
            _carry_over(card_store, pairing.pairs)
            card_store.put(after)
            if art:
                art.store(database)
    warnings += art.warnings if art else []
    repainted = art.changed if art else set()
    changes = [Change("added", new.card.name) for new in pairing.new]
    changes += filter(
        None, (_change(new, old, (new.game, new.card.id) in repainted) for new, old in pairing.pairs)
    )
    unchanged = len(sheet.entries) - len(changes)
    changes += [Change("gone", each.card.name, decks=tuple(used_by.get(each.key, ()))) for each in gone]
    others = sorted({other for each in stored for other in each.sheets} - {name})
    changes.sort(key=lambda change: change.what)
    return Preview(name, others, changes, unchanged, warnings, revision)


def _stored(entry: Entry, *sheets: str) -> Stored:
    return Stored(entry.game, entry.card, entry.copies, tuple(dict.fromkeys(sheets)))


def _carry_over(card_store: CardStore, pairs: list[tuple[Entry, Stored]]) -> None:
    ids: dict[str, dict[str, str]] = defaultdict(dict)
    for new, old in pairs:
        ids[new.game][old.card.id] = new.card.id
    for game, renamed in ids.items():
        card_store.rename(game, renamed)


def _sheet_name(name: str, pairing: Pairing, stored: list[Stored]) -> str:
    """Files get renamed (“cards v2”), so a sheet that is mostly a stored one counts as that one."""
    sizes = Counter(sheet for each in stored for sheet in each.sheets)
    namesakes = [old for new, old in pairing.pairs if not _renamed(new, old)]
    shared = Counter(sheet for old in namesakes for sheet in old.sheets if sheet != FROM_THE_PHONE)
    games = {each.game for each in pairing.new} | {new.game for new, _ in pairing.pairs}
    if any(name in each.sheets and each.game in games for each in stored):
        return name
    for sheet, common in shared.most_common(1):
        if 2 * common >= max(sizes[sheet], len(pairing.pairs) + len(pairing.new)):
            return sheet
    names = (f"{name or 'Pasted'} {number}".removesuffix(" 1") for number in count(1))
    return next(free for free in names if free not in sizes)


def _change(new: Entry, old: Stored, repainted: bool) -> Change | None:
    if not old.sheets:
        return Change("added", new.card.name)
    if (new.card, new.copies) == (old.card, old.copies) and not repainted:
        return None
    before, after = row_of(old.entry), row_of(new)
    columns = [
        column
        for column in {**before, **after}
        if column != "name" and before.get(column) != after.get(column)
    ]
    details = tuple(
        f"{column}: {before.get(column) or 'none'} → {after.get(column) or 'none'}"
        for column in columns
        if column != "id" or new.card.id != new.card.name
    )
    details += ("new picture",) * repainted
    if new.card.name != old.card.name:
        return Change(
            "renamed", new.card.name, old.card.name, details, folded(new.card.id) != folded(old.card.id)
        )
    return Change("changed", new.card.name, details=details or tuple(differences(old.card, new.card)))


def _renamed(new: Entry, old: Stored) -> bool:
    return bool(old.sheets) and folded(new.card.name) != folded(old.card.name)


def _check_ids(pairing: Pairing, sheet: str) -> None:
    """Two sheets that both count from 1 must not turn each other's cards into their own."""
    for new, old in pairing.pairs:
        if _renamed(new, old) and sheet not in old.sheets and folded(new.card.id) == folded(old.card.id):
            raise LibraryError(
                f"Row {new.row}: id {new.card.id} is {old.card.name}'s, in the sheet “{old.sheets[0]}”. "
                "Give this sheet ids of its own or, if it is a new version of that one, that sheet's name"
            )


def _renumbered(pairing: Pairing) -> Iterator[str]:
    entries = [*pairing.new, *(new for new, _ in pairing.pairs)]
    ids = {(new.game, folded(new.card.name)): new.card.id for new in entries}
    for old in [*pairing.left, *(old for new, old in pairing.pairs if _renamed(new, old))]:
        name, was = old.card.name, old.card.id
        if old.sheets and was != name and (now := ids.get((old.game, folded(name)))):
            yield f"{name} was id {was} and is now {now}, but tags, printed codes and decks stay with the id"


def _reused(pairing: Pairing, card_store: CardStore) -> Iterator[str]:
    """A code is made from the id, so it can't follow a renamed card once another takes that id."""
    former = card_store.former_ids()
    former |= {old.key: new.card.name for new, old in pairing.pairs if folded(new.card.id) != old.key[1]}
    arrivals = [*pairing.new, *(new for new, old in pairing.pairs if folded(new.card.id) != old.key[1])]
    for new in arrivals:
        owner = former.get((new.game, folded(new.card.id)))
        if owner and not any(
            new is each and folded(old.card.name) == folded(owner) for each, old in pairing.pairs
        ):
            yield f"{owner} was once “{new.card.id}”. Reprint its old copies, which now read as the new card"


def _decks_by_card(library: Library) -> dict[tuple[str, str], list[str]]:
    contents, found = library.contents, defaultdict(list)
    for game, name in sorted(contents.own_decks):
        for card in (deck := contents.decks[game][name]).copies:
            found[game, folded(card)].append(deck.name)
    return found


def _missed(gone: list[Stored], used_by: Mapping[tuple[str, str], list[str]]) -> Iterator[str]:
    lacking = defaultdict(list)
    for each in gone:
        for deck in used_by.get(each.key, ()):
            lacking[deck].append(each.card.name)
    for deck, names in lacking.items():
        yield f"The deck “{deck}” would lose {_some(names)}, unless you keep the cards that are gone"


def _overridden(pairing: Pairing, gone: list[Stored], card_store: CardStore) -> Iterator[str]:
    changed = [old for new, old in pairing.pairs if (new.card, new.copies) != (old.card, old.copies)]
    edited = card_store.edited()
    if names := [each.card.name for each in [*changed, *gone] if each.key in edited]:
        yield f"Importing undoes what was edited on a phone since the last import: {_some(names)}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + "…" * (len(names) > 5)


def _examples(library: Library) -> set[tuple[str, str]]:
    catalogs = library.contents.cards.items()
    return {(game, folded(card.name)) for game, cards in catalogs for card in cards if card.example}


def _shadowing(entries: list[Entry], examples: set[tuple[str, str]]) -> Iterator[str]:
    names = [entry.card.name for entry in entries if (entry.game, folded(entry.card.name)) in examples]
    if names:
        yield f"Your {_some(names)} will replace the example of that name"

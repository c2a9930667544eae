"""The playtest report: what one game's finished matches say, and what a change did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from ..games import Catalog
from ..games.engine.cards import folded
from ..games.game import AnyGame
from ..match.tally import DECK
from ..storage.journal import Journal
from .changes import Change, Subject, changes
from .comparison import PairedChart, paired
from .finished import Design, Finished, FinishedMatches
from .intervals import Estimate
from .opinions import Opinion, Opinions
from .renames import Today
from .scope import NightChoice, Scope
from .totals import Chart, Line, Totals, rate_of


class CardLine(Struct, frozen=True):
    """One version of a card."""

    id: str
    name: str
    former_names: list[str]
    version: int  # counted from the first that a finished match had
    versions: int
    text: str
    times: int  # that it was played or paid
    brought: int  # as a kaiju is
    played: Estimate | None  # of the times that it was played or paid; None in a game without paying
    won_bringing: Estimate | None
    won_playing: Estimate | None
    won_paying: Estimate | None
    damage: Estimate | None  # of a use
    felt_strong: int  # the players who said so after a match
    felt_weak: int


class Unplayed(Struct, frozen=True):
    id: str
    name: str
    facts: str
    in_decks: int  # the matches in which a named deck had it
    paid: int
    new: bool  # none of the matches could have used it


class Note(Struct, frozen=True):
    match: int
    bookmark: int
    began: int
    about: str
    note: str


class Comparison(Struct, frozen=True):
    key: str
    of_a_card: bool
    texts: tuple[str, str]
    matches: tuple[int, int]
    also_changed: list[str]
    charts: list[PairedChart]


class Report(Struct, frozen=True):
    matches: int
    partly_scanned: int  # among those that the house rules select, whether they are left out or not
    house_rules: dict[str, int]
    charts: list[Chart]
    cards: list[CardLine]
    never_played: list[Unplayed]
    notes: list[Note]
    changes: list[tuple[str, str]]  # each one's key and label, the newest first
    comparison: Comparison | None
    opinions: list[Opinion]
    nights: list[NightChoice]  # what it can be narrowed to
    players: list[str]


def build(
    journal: Journal,
    game: AnyGame,
    today: Today | None = None,
    *,
    fully_scanned: bool = False,
    house_rules: str | None = None,
    change: str | None = None,
    without_the_card: bool = False,
    titles: Mapping[str, str] | None = None,
    night: str | None = None,
    player: str | None = None,
) -> Report:
    """`change` is the key of one to compare; `without_the_card` counts matches that its card took no part in.

    `titles` are the rules', by number. `night` is a night's uid.
    """
    today, titles = today or Today(Catalog(game.vocabulary, ())), titles or {}
    finished, scope = FinishedMatches(journal, game, today), Scope(journal, game, night, player)
    every, found = (
        [each for each in finished.matches if each.counted and scope.has(each.id)],
        changes(finished),
    )
    chosen = next((each for each in found if each.key == change), None)
    if chosen and chosen.subject.kind == "rules":
        house_rules = None
    selected = [each for each in every if house_rules in (None, each.tally.house_rules)]
    matches = [each for each in selected if not (fully_scanned and each.tally.partly_scanned)]
    totals = Totals(finished.tallies(matches, lambda version: version.key))
    opinions, comparison = Opinions(journal, finished, matches, scope), None
    if chosen:
        compared = [each for each in matches if without_the_card or each.id in chosen.took_part]
        comparison = _compared(finished, compared, chosen, found, titles)
    return Report(
        len(matches),
        sum(each.tally.partly_scanned for each in selected),
        dict(Counter(each.tally.house_rules for each in every)),
        [*totals.charts(finished.label, titles), *opinions.charts()],
        _cards(finished, totals, opinions),
        _never_played(finished, matches, totals, today),
        [note for note in _notes(journal, game) if scope.has(note.match)],
        [(each.key, f"{each.subject.name}: {each.what}") for each in found],
        comparison,
        opinions.each,
        scope.nights,
        scope.players,
    )


def _cards(finished: FinishedMatches, totals: Totals, opinions: Opinions) -> list[CardLine]:
    """The most seen first, with each card's versions together."""
    seen = {*totals.played, *totals.brought, *totals.damage, *opinions.strong, *opinions.weak}
    cards = [list(_versions(design, totals, opinions, seen)) for design in finished.designs.values()]
    return [line for lines in sorted(cards, key=_rank) for line in lines]


def _rank(versions: Sequence[CardLine]) -> tuple[float, float]:
    seen = sum(line.times + line.brought for line in versions)
    return -seen, -sum(line.played.count for line in versions if line.played)


def _versions(design: Design, totals: Totals, opinions: Opinions, seen: set[str]) -> Iterator[CardLine]:
    for version in design.versions:
        if (key := version.key) in seen:
            played = rate_of(totals.played, key)
            yield CardLine(
                design.latest.id,
                design.latest.name,
                design.former_names,
                version.number,
                len(design.versions),
                version.text,
                played.of if played else 0,
                totals.brought[key],
                played if version.cards[-1].payable else None,
                rate_of(totals.won_bringing, key),
                rate_of(totals.won_playing, key),
                rate_of(totals.won_paying, key),
                totals.damage[key].mean() if key in totals.damage else None,
                opinions.strong[key],
                opinions.weak[key],
            )


def _never_played(
    finished: FinishedMatches, matches: Sequence[Finished], totals: Totals, today: Today
) -> list[Unplayed]:
    """In any version. Those that had the most chances come first."""
    if not matches:
        return []
    in_decks = _in_decks(matches)
    sets = {id(match.versions): match.versions for match in matches}.values()
    available = {version.design for versions in sets for version in versions.values()}
    # Matches from another companion have cards that this library has never had.
    current = {version.design.key for version in matches[-1].versions.values()} - today.removed
    current |= {folded(card.id) for card in today.cards}
    found = []
    for design in map(finished.designs.__getitem__, current):
        keys, card = [version.key for version in design.versions], design.latest
        shown = [totals.played[key] for key in keys if key in totals.played]
        used = any(each.total for each in shown) or any(
            key in totals.brought or key in totals.damage for key in keys
        )
        if not used and (shown or in_decks[design] or not card.example):
            paid = sum(each.size for each in shown)
            found.append(
                Unplayed(card.id, card.name, card.facts, in_decks[design], paid, design not in available)
            )
    return sorted(found, key=lambda card: (-card.in_decks, -card.paid, card.new, card.name))


def _in_decks(matches: Sequence[Finished]) -> Counter[Design]:
    """Matches share their decks and sets, so few are looked into."""
    alike = defaultdict(list)
    for match in matches:
        alike[id(match.decks), id(match.versions)].append(match)
    counts: Counter[Design] = Counter()
    for first, *others in alike.values():
        cards = {card for deck in first.decks.values() for card in deck.copies} & first.versions.keys()
        counts.update({first.versions[card].design: 1 + len(others) for card in cards})
    return counts


def _notes(journal: Journal, game: AnyGame) -> list[Note]:
    """From every match of the game, the newest first: a note matters even where the result doesn't."""
    query = """SELECT matches.id, bookmarks.id, time, about, note FROM bookmarks
               JOIN matches ON matches.id = bookmarks.match
               JOIN moves ON moves.match = matches.id AND moves.number = 0
               WHERE game = ? ORDER BY matches.id DESC, bookmarks.number, bookmarks.id"""
    return [Note(*row) for row in journal.run(query, [game.name])]


def _compared(
    finished: FinishedMatches,
    matches: Sequence[Finished],
    change: Change,
    every: Sequence[Change],
    titles: Mapping[str, str],
) -> Comparison:
    sides = [[each for each in matches if each.id in ids] for ids in (change.before, change.after)]
    # Versions are pooled here, so that each card has one line with a before and an after.
    sums = [Totals(finished.tallies(side, lambda version: version.design.key)) for side in sides]
    before, after = (
        [*_own_charts(finished, change.subject, each), *each.charts(finished.label, titles)] for each in sums
    )
    old, new = ({each.id for each in side} for side in sides)
    also = (
        each.subject.name
        for each in every
        for was, now in [(each.before & each.took_part, each.after & each.took_part)]
        if each.subject != change.subject and ((was & old and now & new) or (now & old and was & new))
    )
    sizes = len(old), len(new)
    charts = paired(before, after, sizes)
    return Comparison(
        change.key, change.subject.kind == "card", change.texts, sizes, list(dict.fromkeys(also)), charts
    )


def _own_charts(finished: FinishedMatches, subject: Subject, totals: Totals) -> Iterator[Chart]:
    """The figures of what was changed."""
    key, rates = subject.key, {}
    if subject.kind == "deck":
        rates = {"Won with it": rate_of(totals.won_with.get(DECK, {}), key)}
    if subject.kind == "card":
        rates = {
            "Won with it": rate_of(totals.won_bringing, key),
            "Played, not paid": rate_of(totals.played, key) if finished.designs[key].latest.payable else None,
            "Won when played": rate_of(totals.won_playing, key),
            "Won when paid": rate_of(totals.won_paying, key),
        }
    if lines := [Line(label, estimate) for label, estimate in rates.items() if estimate]:
        yield Chart(subject.name, "wins", "A win counts only where the other side didn't do the same.", lines)
    if subject.kind == "card" and key in totals.damage:
        uses = [Line("Damage of a use", totals.damage[key].mean())]
        yield Chart(f"{subject.name}: damage", "mean", "", uses, per="use")

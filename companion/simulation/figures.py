"""Adds up a run's matches as they come, in memory that doesn't grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum

from ..games.engine.seats import SEATS, Seat
from ..history.intervals import Difference
from .plan import Fixture, Plan
from .ratios import AFTER, BEFORE, NOTHING, Part, Ratios
from .records import Record

CUT_OFF = "Cut off"
NEARLY_ALWAYS = 0.9  # a win rate


class Title(StrEnum):
    """Those that the playtest report has too are spelt as there."""

    FIRST = "Going first"
    DECKS = "Wins by Deck"
    PAIRINGS = "Pairings"
    LENGTH = "Length"
    TURNS = "Turns"
    ENDINGS = "How matches end"
    DAMAGE = "Damage"
    ATTACKS = "Damage by attack"


FIRST_PLAYER = Title.FIRST, "First player"
Key = tuple[Title, str]  # a chart and a line of it
Held = tuple[str, str]  # a deck's name and a card of it


def blank(key: Key) -> Part:
    """What a match gives to a figure that it has no part in."""
    return (0, 1) if key[0] == Title.ENDINGS else NOTHING


def pairing_label(plan: Plan, one: int, other: int) -> str:
    return f"{plan.deck_labels[one]} against {plan.deck_labels[other]}"


class CardFigures:
    def __init__(self) -> None:
        self.impact = Ratios()  # wins without a copy near the top, and with one
        self.turns_to_win = Ratios()  # likewise
        self.played, self.paid, self.left = Ratios(), Ratios(), Ratios()

    def pace(self) -> Difference | None:
        """A deck that nearly always wins leaves no room for an impact, but its best card wins it sooner."""
        (without, of_without), (near, of_near) = self.impact.total(BEFORE), self.impact.total(AFTER)
        if without + near < NEARLY_ALWAYS * (of_without + of_near):
            return None
        found = self.turns_to_win.change(rates=False)
        return found if found and found.low is not None else None


class Figures:
    """Of one variant."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.sizes: Counter[int] = Counter()  # by stratum
        self.turns: Counter[int] = Counter()
        self.draws = self.cut_off = 0
        self.lines: defaultdict[Key, Ratios] = defaultdict(Ratios)  # the first run's, then this one's
        self.cards: defaultdict[Held, CardFigures] = defaultdict(CardFigures)

    def add(self, fixture: Fixture, first_run: Record, record: Record) -> None:
        self.sizes[fixture.stratum] += 1
        before, after = (dict(_parts(self._plan, fixture, each)) for each in (first_run, record))
        for key in before | after:
            self.lines[key].add(fixture.stratum, before.get(key, blank(key)), after.get(key, blank(key)))
        if not record.tally.winner:
            self.cut_off += 1
            return
        self.turns[record.tally.turns] += 1
        self.draws += record.tally.winner not in SEATS
        holders: dict[Held, list[Seat]] = defaultdict(list)
        for seat, place in fixture.decks.items():
            for card in (deck := self._plan.decks[place]).copies:
                holders[deck.name, card].append(seat)
        for held, seats in holders.items():
            _add_card(self.cards[held], fixture.stratum, held[1], seats, record)

    def line(self, key: Key) -> Ratios:
        return self.lines.get(key, Ratios()).padded(self.sizes, [blank(key)] * 2)


def _parts(plan: Plan, fixture: Fixture, record: Record) -> Iterator[tuple[Key, Part]]:
    """A draw counts toward no win rate, and a match that was cut off only toward the endings."""
    tally = record.tally
    yield (Title.ENDINGS, (tally.ending or "A draw") if tally.winner else CUT_OFF), (1, 1)
    if not tally.winner:
        return
    if tally.winner in SEATS:
        yield FIRST_PLAYER, (tally.winner == fixture.first, 1)
        yield (Title.PAIRINGS, pairing_label(plan, *fixture.decks.values())), (tally.winner == "p1", 1)
        for seat, place in fixture.decks.items():
            yield (Title.DECKS, plan.deck_labels[place]), (tally.winner == seat, 1)
    yield (Title.LENGTH, "Turns"), (tally.turns, 1)
    for title, amount in tally.figures.items():
        yield (Title.DAMAGE, title), (amount, 1)
    uses: Mapping[str, list[int]] = defaultdict(list)
    for side in tally.sides.values():
        for attack, dealt in (*side.other_damage.items(), *side.damage.items()):
            uses[plan.card_labels.get(attack, attack)].extend(dealt)
    for attack, dealt in uses.items():
        yield (Title.ATTACKS, attack), (sum(dealt), len(dealt))


def _add_card(figures: CardFigures, stratum: int, card: str, seats: list[Seat], record: Record) -> None:
    """In a mirror both seats hold it, and they count as one observation."""
    tally = record.tally
    if tally.winner in SEATS:
        groups = ([seat for seat in seats if (card in record.top[seat]) == near] for near in (False, True))
        wins = [(tally.winner in group, len(group)) for group in groups]
        figures.impact.add(stratum, *wins)
        figures.turns_to_win.add(stratum, *((won * tally.turns, won) for won, _ in wins))
    played = sum(tally.sides[seat].played.get(card, 0) for seat in seats)
    paid = sum(tally.sides[seat].paid.get(card, 0) for seat in seats)
    left = sum(record.hand[seat].count(card) for seat in seats)
    for ratios, times in ((figures.played, played), (figures.paid, paid), (figures.left, left)):
        ratios.add(stratum, (times, played + paid + left))

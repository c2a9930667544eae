"""Kaiju's cards, as a sheet describes them."""

import re
from collections import Counter
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import asdict

from ..engine.cards import Card, folded
from ..sheets.cells import Cells, spelt_number, written
from ..sheets.unread import figure, unread_cost

COLOURS = {"Nuclear": "green", "Toxic": "purple", "Oil": "black", "Spiritual": "blue"}
ENERGY_KINDS = tuple(COLOURS)
KINDS = {"Kaiju": "kaiju", "Energy": "energy", "Attack": "attack", "Ally Assist": "ally", "Reflex": "reflex"}
STATS = ("belly", "grit", "tough", "brute")
EVEN_ODDS = 0.5
DEAREST = 9999
COLUMNS = {
    "belly": "belly points, health?, hp?, life?",
    "grit": "",
    "tough": "toughness",
    "brute": "",
    "energy": "energy kind, energy type, element?, colour?, color?",
    "learn": "learn cost, learning cost, cost to learn, to learn",
    "use": "use cost, usage cost, cost to use, to use, cost?, energy cost?",
    "damage": "dmg, base damage, attack damage, power?",
    "chance": "odds, probability, success chance, reflex chance, success?",
}
CARD_FORM: dict[str, dict[str, tuple[str, ...]]] = {
    "Kaiju": dict.fromkeys(STATS, ()),
    "Energy": {"energy": ENERGY_KINDS},
    "Attack": {"learn": (), "use": (), "damage": ()},
    "Ally Assist": {"use": (), "damage": ()},
    "Reflex": {"use": (), "chance": ("50%", "1 in 3")},
}
_EVEN = r"(50%?|fifty) ?[-–/:\u2044 ] ?\1|1 ?: ?1|evens?(?: odds)?|coin(?: ?flip| toss)?"
_COST_TERM = (
    r"([0-9]{1,4}(?:[.,][0-9]{1,2}|(?:[.,][0-9]+)?e[-+]?[0-9]+)?)?"
    # An x multiplies only between a number and a kind: “2X” and “X Oil” are the table's to say.
    r"(?:(?<=[0-9]) ?[x×](?= ?[a-z]))? ?"
    rf"({'|'.join(ENERGY_KINDS).lower()}|any)?(?: ?energy)?"
)


def added(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    """Energy by kind. Adding Counters is several times slower."""
    return {kind: total for kind in one | other if (total := one.get(kind, 0) + other.get(kind, 0)) > 0}


class Cost(Struct, frozen=True, omit_defaults=True):
    """K7: `total` energy, of which some must be of the `named` kinds."""

    total: int = 0
    named: dict[str, int] = {}
    unread: str = ""  # as written, if it is such as “X + 1”: the table is asked what to pay besides `total`

    def __add__(self, more: "Cost") -> "Cost":
        return Cost(self.total + more.total, added(self.named, more.named))

    def changed(self, by: int) -> "Cost":
        """Energy of any kind comes off first."""
        total, named = max(0, self.total + by), Counter(self.named)
        while named.total() > total:
            named[max(named, key=named.__getitem__)] -= 1
        return Cost(total, dict(+named))

    def __str__(self) -> str:
        return self.unread or self.fixed

    @property
    def fixed(self) -> str:
        parts = [f"{number} {kind}" for kind, number in self.named.items()]
        rest = self.total - sum(self.named.values())
        return " + ".join([*parts, str(rest)] if rest or not parts else parts)


class KaijuCard(Card, frozen=True, kw_only=True):
    belly: int | None = None
    grit: int | None = None
    tough: int | None = None
    brute: int | None = None
    energy: str = ""
    learn: Cost = Cost()
    use: Cost = Cost()
    damage: int | None = None
    chance: float | None = None
    unread_damage: str = ""  # as written, if it is such as “3+”. `damage` is then its fixed part

    @property
    def printed_damage(self) -> str:
        return self.unread_damage or written(self.damage)

    @property
    def colour(self) -> str:
        return COLOURS.get(self.energy) or {"attack": "red", "ally": "orange", "reflex": "silver"}.get(
            self.kind, "gold"
        )

    @property
    def facts(self) -> str:
        facts = {
            "kaiju": ["Kaiju", *(f"{stat.title()} {getattr(self, stat)}" for stat in STATS)],
            "energy": [f"{self.energy} energy"],
            "attack": ["Attack", f"Learn {self.learn}", f"Use {self.use}", f"Damage {self.printed_damage}"],
            "ally": ["Ally Assist", f"Use {self.use}", f"Damage {self.printed_damage}"],
            "reflex": ["Reflex", f"Use {self.use}", *[f"Chance {self.odds:.0%}"] * self.states_odds],
        }
        return " · ".join(facts.get(self.kind, []))

    @property
    def states_odds(self) -> bool:
        """A Reflex with text and no chance may have dice of its own, or always work."""
        return self.chance is not None or not self.effect

    @property
    def odds(self) -> float:
        return EVEN_ODDS if self.chance is None else self.chance

    @property
    def in_play(self) -> dict[str, object]:
        return super().in_play | {"chance": self.odds}


def read_card(card: Card, cells: Cells) -> KaijuCard:
    fields = asdict(card)
    if card.kind == "kaiju":
        fields |= {stat: cells.number(stat, least=int(stat == "belly")) for stat in STATS}
    if card.kind == "energy":
        fields["energy"] = cells.choice("energy", ENERGY_KINDS, colours=COLOURS)
    if card.kind == "attack":
        fields["learn"] = _cost(cells, "learn")
    if card.kind == "attack" or (card.kind in ("ally", "reflex") and cells.text("use")):
        fields["use"] = _cost(cells, "use")
    if card.kind in ("attack", "ally"):
        fields["damage"], fields["unread_damage"] = figure(cells, "damage")
    if card.kind == "reflex" and cells.text("chance"):
        fields["chance"] = _chance(cells)
    return KaijuCard(**fields)


def _cost(cells: Cells, column: str) -> Cost:
    # A comma between digits is a decimal mark, not a list.
    terms = list(map(_term, re.split(r"[+&]| and |, |(?<=[a-z]),", folded(cells.text(column)))))
    text = ""
    if None in terms:
        text, parts = unread_cost(cells, column)
        terms = list(map(_term, parts))
    cost = sum(filter(None, terms), Cost())
    if not (terms or text) or cost.total > DEAREST:
        cells.reject(column, "a cost such as 0, 2, “2 Nuclear + 1” or X")
    return Cost(cost.total, cost.named, text)


def _term(text: str) -> Cost | None:
    term = re.fullmatch(_COST_TERM, text.strip())
    number = spelt_number(term[1] or "1") if term and (term[1] or term[2]) else None
    if not term or number is None:
        return None
    return Cost(number, {} if term[2] in (None, "any") else {term[2].title(): number})


def _chance(cells: Cells) -> float | None:
    text = folded(cells.text("chance")).replace(",", ".")
    if re.fullmatch(_EVEN, text):
        return EVEN_ODDS
    if (split := re.fullmatch(r"([1-9][0-9]*) ?[/\u2044] ?([1-9][0-9]*)", text[:20])) and _unclear(split):
        cells.reject("chance", "a percentage, as it could be a fraction or one side against the other")
        return None
    share = r"[0-9]{0,6}\.?[0-9]{1,20}(?:e[-+][0-9]{1,3})?"
    odds = re.fullmatch(rf"({share}) ?(?:(%|per ?cent)|(?:in|out of|[/\u2044]) ?([1-9][0-9]{{0,5}}))?", text)
    if odds and (chance := float(odds[1]) / (100 if odds[2] else int(odds[3] or 1))) <= 1:
        # A spreadsheet keeps a third to 15 digits, and it must stay the same card.
        ratio = float(Fraction(chance).limit_denominator(1000))
        return ratio if abs(ratio - chance) < 1e-12 else chance
    cells.reject("chance", "odds such as 50% or “1 in 3”")
    return None


def _unclear(split: re.Match[str]) -> bool:
    """30/70 may be 30% or 43%, and 1/1 even odds or a certainty."""
    one, other = int(split[1]), int(split[2])
    return one + other == 100 or one == other != 100


def write_card(card: KaijuCard) -> dict[str, str]:
    return {
        **{stat: written(getattr(card, stat)) for stat in STATS},
        "energy": card.energy,
        "learn": str(card.learn) if card.kind == "attack" else "",
        "use": str(card.use) if card.kind == "attack" or card.use != Cost() else "",
        "damage": card.printed_damage,
        "chance": "" if card.chance is None else _odds(card.chance),
    }


def _odds(chance: float) -> str:
    """The plainest spelling that reads back as exactly this chance."""
    ratio = Fraction(chance).limit_denominator(1000)
    if round(chance * 100) / 100 == chance:
        return f"{chance:.0%}"
    return f"{ratio.numerator} in {ratio.denominator}" if float(ratio) == chance else repr(chance)

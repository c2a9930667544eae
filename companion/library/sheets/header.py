"""Works out which of our columns each heading means."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from ...games import GAMES
from ...games.sheets.cells import quoted, tidied, words
from .kinds import GAME_OF, kind_named
from .model import LOOKS, RUNS_AS, Row, letters

# Written like a game's own `columns`.
COMMON = {
    "id": "identifier, code, id number, serial, collector number, sku, uid, key?, ref?, "
    "#?, number?, no?, nr?, num?",
    "name": "names, title?, card?, cards?, nom, nombre, " + ", ".join(f"{kind} name" for kind in GAME_OF),
    "kind": "type, category?, class?",
    "copies": "quantity, qty, count, amount, how many, in deck, per deck, deck count, number in deck, "
    "# in deck, anzahl, menge, quantité, cantidad, aantal, copy?, pcs?, print?, prints?, x?, n?",
    "species": "race, tribe, subtype, creature type",
    "effect": "effects, effect text, ability, abilities, ability text, rules, rules text, rule text, "
    "text, description?",
    RUNS_AS: "run as, reads as, read as, plays as, effect script, companion text, companion effect, script?",
    "art": "artwork, art file, image file, picture file, art path, image path, image, picture, illustration, "
    "img?, pic?",
    "flavour": "flavor, flavour text, flavor text, lore?, quote?",
    "rarity": "",
    "artist": "illustrator, art by, illustrated by, art credit, artist name",
}
OWN, OTHER, WEAK, GUESSED = range(4)
_ID_OR_COPIES = {"#", "number", "no", "nr", "num"}
_COUNTING = {"copies", "quantity", "qty"}
# Each is a slip of the finger away from one of our headings, and means something else.
_OTHER_WORDS = re.compile(
    r"agility|artistic|artistry|attacked|attacker|bell|cars|change|classy|compiles|complies|copiers|county|"
    r"damaged|decryption|descriptor|elemental|favou?r|fiction|fraction(s|al)?|healthy|heath|identified|last|"
    r"lean|national|negation|notation|numbered|pint|powder|priced|pricey|prince|printers|quantify|rearming|"
    r"regional|religion|rename|retype|rubles|rulers|seed|specifies|specimens|speedy|successor|though|"
    r"thoroughness|tile|titled|trimming|trough"
)


@lru_cache(maxsize=1024)
def _key(heading: str) -> str:
    """“Card_Name:” and “Name (short)” are “name”. A remark that may scale a number, “Fury (k)”, stays."""
    said = words(re.sub(r"[(\[](?!k\b|.*thousand)[^\d()\[\]]*[)\]]", "", tidied(heading), flags=re.I))
    key = "".join(said)
    key = key.removeprefix("card") if key not in ("card", "cards") else key
    return "effect+" if re.fullmatch(r"(effect|ability)[1-9]", key) else key


def _meanings(columns: Mapping[str, str]) -> dict[str, tuple[str, int]]:
    meanings = {"effect+": ("effect", OWN)}
    for column, others in {**COMMON, **columns}.items():
        for other in filter(None, others.split(", ")):
            meanings[_key(other)] = (column, WEAK if other.endswith("?") else OTHER)
        meanings[_key(column)] = (column, OWN)
    return meanings


_MEANINGS = {name: _meanings(game.columns) for name, game in GAMES.items()}
_ANY_MEANING = {key: column for meanings in _MEANINGS.values() for key, (column, _) in meanings.items()}
# A column that is wrongly taken for `runs as` would stop every card's own text from running.
_SPELLINGS = [
    _key(RUNS_AS),
    *(key for key, column in _ANY_MEANING.items() if len(key) > 4 and key != "effect+" and column != RUNS_AS),
]


def recognised(cells: Sequence[str]) -> set[str]:
    """The columns that these cells would name, if they were a header."""
    keys = (_key(cell) for cell in cells if 0 < len(cell) <= 60)
    return {_ANY_MEANING[key] for key in keys if key in _ANY_MEANING}


class Header:
    """Each game reads it in its own way: “Energy” is a cost in one and a colour in the other."""

    def __init__(self, row: Row) -> None:
        self.row = row.number
        self.headings = [tidied(cell) for cell in row.cells]
        self.width = max(row.width, len(row.cells))
        self.spaced = any(cell.startswith(" ") for cell in row.cells[1:])  # after its commas
        self._problems: dict[str, dict[str, str]] = {game: {} for game in GAMES}
        self.guesses: dict[int, str] = {}
        self._keys = [_key(heading[:100]) for heading in self.headings]
        self.places = {game: self._places(game) for game in GAMES}
        self.common = {
            column: places for column, places in next(iter(self.places.values())).items() if column in COMMON
        }

    def cell(self, row: Row, column: str) -> str:
        at = self.common.get(column, [len(row.cells)])[0]
        return tidied(row.cells[at]) if at < len(row.cells) else ""

    def has_card(self, row: Row) -> bool:
        return bool(kind_named(self.cell(row, "kind")) and self.cell(row, "name"))

    def used(self, games: Iterable[str] = GAMES) -> set[int]:
        return {at for game in games for places in self.places[game].values() for at in places}

    @cached_property
    def details(self) -> set[int]:
        """The columns that say more of a card than its id, kind, copies and looks."""
        plain = ("id", "kind", "copies", *LOOKS)
        return self.used() - {at for name in plain for at in self.common.get(name, ())}

    @property
    def figures(self) -> int:
        """How many columns are surely one game's own, which a deck list or a list of playtesters lacks."""
        return max(
            sum(
                column not in COMMON and rank < WEAK
                for column, rank in filter(None, map(own.get, self._keys))
            )
            for own in _MEANINGS.values()
        )

    def problems(self, games: Iterable[str], rows: Sequence[Row]) -> dict[str, str]:
        """What is unclear about it, by column, given the cards below it."""
        problems = {column: text for game in games for column, text in self._problems[game].items()}
        names = [self.cell(row, "name") for row in rows] if _ID_OR_COPIES.intersection(self._keys) else []
        # A column headed “#” or “Number” may count copies. It holds ids only if no two cards share one.
        for at, key in enumerate(self._keys):
            if key not in _ID_OR_COPIES or "copies" in self.common:
                continue
            cards = {
                name: row.cells[at].strip()
                for name, row in zip(names, rows, strict=True)
                if at < len(row.cells)
            }
            numbers, heading = [number for number in cards.values() if number], self.headings[at]
            if len(set(numbers)) < len(numbers):
                problems[heading] = (
                    f"The column {quoted(heading)} could hold ids or numbers of copies; call it id or copies"
                )
            elif self.common.get("id") == [at]:
                self.guesses[at] = "id"
        return problems

    def _places(self, game: str) -> dict[str, list[int]]:
        meanings = _MEANINGS[game]
        ranked: dict[str, dict[int, list[int]]] = {}
        for at, key in enumerate(self._keys):
            column, rank = meanings.get(key) or (meanings.get(_nearest(self.headings[at]), ("",))[0], GUESSED)
            if column:
                ranked.setdefault(column, {}).setdefault(rank, []).append(at)
        places = {}
        for column, ranks in ranked.items():
            places[column] = best = ranks[min(ranks)]
            if min(ranks) == GUESSED or (column == RUNS_AS and OWN not in ranks):
                self.guesses[best[0]] = column
            if column in LOOKS:
                del best[1:]
            elif sum(self._keys[at] != "effect+" for at in best) > 1:
                both = " and ".join(f"{quoted(self.headings[at])} in {letters(at)}" for at in best[:2])
                self._problems[game][column] = f"There are two columns for {column}, {both}; rename one"
                del best[1:]
        return places


@lru_cache(maxsize=1024)
def _nearest(heading: str) -> str:
    """The heading of ours that an unknown one is probably meant for."""
    if not 0 < len(heading) <= 60 or _key(heading) in _ANY_MEANING:
        return ""
    if _COUNTING & set(words(heading)):
        return "copies"
    if any(map(_OTHER_WORDS.fullmatch, words(heading))):
        return ""
    # A first letter is seldom mistyped, and another one makes another word: Action, Mount, Stealth.
    key = _key(heading)
    alike = [spelling for spelling in _SPELLINGS if spelling[0] == key[:1]]
    return next(iter(difflib.get_close_matches(key, alike, 1, cutoff=0.85)), "")

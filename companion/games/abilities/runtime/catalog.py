"""The cards that one match is played with, and their abilities."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from ...engine.cards import Card, Cards, folded
from ..tree import Create, Grant, Happened, Line, nodes
from ..vocabulary import Vocabulary
from .compiled import Compiled

if TYPE_CHECKING:
    from ..language.english.names import Names


class Index:
    """Which cards have each sort of ability, so that play never looks at the others."""

    def __init__(self, cards: "Catalog") -> None:
        self.triggers: dict[str, set[str]] = {}
        self.modifiers: dict[str, set[str]] = {}
        self.standing: set[str] = set()
        self.look_beyond_pieces: set[str] = set()
        self.by_column: set[str] = set()
        self.unread: set[str] = set()  # those with text that the table may have to see to
        self.counted: set[str] = set()  # events
        self.refreshes: dict[bytes, tuple[list[dict[str, int]], bytes]] = {}  # see `standing.refreshed`
        self._granted: set[str] = set()
        for card in cards:
            if card.script:
                self._add(card.id, cards.abilities(card.id))

    def _add(self, card: str, abilities: Compiled) -> None:
        for key in abilities.triggers:
            self.triggers.setdefault(key, set()).add(card)
        for trait in abilities.modifiers:
            self.modifiers.setdefault(trait, set()).add(card)
        if abilities.standing or abilities.silencing:
            self.standing.add(card)
        if abilities.numbers_read or abilities.reads_anything:
            self.look_beyond_pieces.add(card)
        if abilities.by_column:
            self.by_column.add(card)
        if abilities.reads_piles or any(line.due and not line.ability for line in abilities.lines):
            self.unread.add(card)
        for node in abilities.nodes:
            self.counted.update([node.event.event] if isinstance(node, Happened) else [])
            self._granted.update(
                [node.trait] if isinstance(node, Grant) else node.traits if isinstance(node, Create) else []
            )

    def grants(self, trait: str) -> bool:
        return trait in self._granted


class Catalog(Cards):
    def __init__(self, vocabulary: Vocabulary, cards: Iterable[Card]) -> None:
        super().__init__(cards)
        self.vocabulary = vocabulary
        self.mechanics = vocabulary.mechanics
        self._lines: dict[str, tuple[Line, ...]] = {}
        self._compiled: dict[str, Compiled] = {}

    def lines(self, card: Card) -> tuple[Line, ...]:
        """The card's effect, one ability or reminder a line."""
        if card.id not in self._lines:
            from ..language.parser import parse_effect

            self._lines[card.id] = parse_effect(card, self)
        return self._lines[card.id]

    def read_as(self, card: Card) -> tuple[str, ...]:
        """Each of its lines in the companion's own words. A reminder has none."""
        from ..language.parser import worded

        return tuple(
            worded(line.ability, card, self) or line.text if line.ability else "" for line in self.lines(card)
        )

    @cached_property
    def names(self) -> "Names":
        from ..language.english.reader import names_in

        return names_in(self, self.vocabulary.english())

    def recall(self, card: Card, lines: tuple[Line, ...]) -> None:
        """Saves parsing it, for a caller that has kept what `lines` would give."""
        self._lines.setdefault(card.id, lines)

    def abilities(self, card_id: str) -> Compiled:
        if (compiled := self._compiled.get(card_id)) is None:
            lines = self.lines(self.by_id[card_id]) if card_id in self.by_id else ()
            compiled = self._compiled[card_id] = Compiled(lines, self.mechanics)
        return compiled

    @cached_property
    def index(self) -> Index:
        return Index(self)

    def token(self, create: Create) -> Card:
        """Its id is made of all that describes it, so that it is the same in any set of cards."""
        name = f"{create.name or create.species or create.family or create.noun} token"
        name = name[0].upper() + name[1:]
        about = [str(value) for _, value in create.figures]
        about += [word for word in (create.family, create.species) if folded(word) not in folded(name)]
        card = Card(id=" ".join([*about, name]), name=name, kind=create.noun, species=create.species.title())
        return self.mechanics.token(card, create)

    def is_token(self, card: Card) -> bool:
        return card.id not in self.by_id

    def _token(self, id_or_name: str) -> Card | None:
        return self._tokens.get(id_or_name) if id_or_name.lower().endswith("token") else None

    @cached_property
    def _tokens(self) -> Cards:
        makers = [self.lines(card) for card in self if card.script]
        creates = [each for each in nodes(tuple(makers)) if isinstance(each, Create)]
        return Cards(map(self.token, [self.mechanics.plain_token, *creates]))

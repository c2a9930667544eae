"""A run's matches as notation, with each card and deck called what `companion replay` will call it."""

from typing import NamedTuple

from msgspec.structs import replace

from ..games.engine.cards import Deck, folded
from ..games.engine.commands import Command, Ref
from ..games.engine.seats import SEATS
from ..library.library import Library
from ..match.notation import parse
from .dealer import Deal, Step
from .plan import Plan, plays_alike
from .transcript import Untypable, transcript


class Notation(NamedTuple):
    decks: dict[str, Deck]  # those that can be written by name
    ids: dict[str, str]  # of the cards that a replay knows by another
    clashes: list[str]  # the names of cards that a replay would take a different card for

    @classmethod
    def for_replay(cls, plan: Plan, library: Library) -> "Notation":
        """`library` is the replay's. It has one card for an id or a name; here each deck has its own."""
        cards, known = library.cards(plan.game), library.decks(plan.game)
        ids, clashes = {}, []
        for key, card in plan.base.cards.items():
            found = (cards.get(word) for word in (plan.own_ids.get(key, key), card.name))
            if not (same := next((each for each in found if each and plays_alike(each, card)), None)):
                clashes.append(card.name)
            elif same.id != key:
                ids[key] = same.id
        named = {folded(deck.name) for deck in plan.decks if deck.name not in plan.from_sheets}
        return cls({name: known[name] for name in named if name in known}, ids, clashes)

    def of(self, deal: Deal, steps: list[Step], title: str) -> str:
        heading = f"# {title}: {' against '.join(deal.decks[seat].name for seat in SEATS)}"
        try:
            lines = transcript(deal, steps, self.decks)
        except Untypable as error:
            lines = [f"# It can't be written. {error}"]
        else:
            lines = [str(self._renamed(parse(line, deal.game))) for line in lines] if self.ids else lines
        return "\n".join([heading, *lines, "", ""])

    def _renamed(self, command: Command) -> Command:
        def known(ref: Ref) -> Ref:
            return replace(ref, name=self.ids.get(ref.name, ref.name))

        options = {
            name: self.ids.get(value, value) if "." in name and not name.endswith(".deck") else value
            for name, value in command.options.items()
        }
        card, targets = command.card and known(command.card), tuple(map(known, command.targets))
        return replace(command, card=card, targets=targets, options=options)

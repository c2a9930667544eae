"""Checks a sheet's effect cells. Whatever is found here, the card still loads."""

from collections.abc import Iterator

from ..games import GAMES
from ..games.cards import Catalog
from ..games.effects.model import Ability
from ..games.effects.standing import selectors
from ..games.effects.words import stems
from .library import Library
from .sheet import Problem, Sheet


def proofread(sheet: Sheet, library: Library) -> None:
    """Add the mistakes and doubts in its effects to the sheet. `library` holds the sheet's cards."""
    for game, card, _, row in sheet.entries:
        cards = library.cards(GAMES[game])
        for line in cards.lines(card) if cards.get(card.id) == card else ():
            if line.mistake:
                sheet.problems.append(Problem(row, "effect", f"{card.name}: {line.mistake.message}"))
            elif line.ability:
                sheet.notes += [
                    Problem(row, "effect", f"{card.name}: {doubt}") for doubt in _doubts(line.ability, cards)
                ]
    sheet.problems.sort(key=lambda problem: problem.row)


def _doubts(ability: Ability, cards: Catalog) -> Iterator[str]:
    for species in sorted({selector.species for selector in selectors(ability)} - {""}):
        known = map(stems, cards.species)
        if not any(stems(species) in (name, name[:1]) for name in known):
            yield f"“{species}” is taken for a Species, and no card has it"

"""Checks a sheet's effect cells. Whatever is found here, the card still loads."""

from collections.abc import Iterator

from ..games import GAMES, Catalog
from ..games.abilities.language.parser import parse_effect
from ..games.abilities.language.shorthand.words import stems
from ..games.abilities.tree import Ability, Selector, nodes
from .library import Library
from .sheets import Problem, Sheet
from .sheets.model import MOST_REMARKS

MOST_ADVISED = 200  # finding the nearest wording is slow, and a sheet of prose has a mistake in every row


def proofread(sheet: Sheet, library: Library) -> tuple[list[Problem], list[Problem]]:
    """The mistakes in its effects, and the sheet's notes with our doubts added.

    The library's cards lend their Species, as they will in a match.
    """
    mistakes = list(sheet.mistakes)
    notes = list(sheet.notes)
    for name in dict.fromkeys(entry.game for entry in sheet.entries):
        game, entries = GAMES[name], [entry for entry in sheet.entries if entry.game == name]
        cards = Catalog(game.vocabulary, [*(entry.card for entry in entries), *library.cards(game)])
        species = {tuple(words) for name in map(stems, cards.species) for words in (name, name[:1])}
        for entry in entries:
            if max(len(mistakes), len(notes) - len(sheet.notes)) >= MOST_REMARKS:
                notes.append(
                    entry.remark("effect", "There is so much to say that no more effects are checked")
                )
                break
            advise = len(mistakes) < MOST_ADVISED
            for line in parse_effect(entry.card.effect, game.vocabulary, cards.species, advise=advise):
                if line.mistake:
                    message = line.mistake.message
                    mistakes.append(entry.remark("effect", f"{entry.card.name}: {message}", line.text))
                for doubt in _doubts(line.ability, species) if line.ability else ():
                    notes.append(entry.remark("effect", f"{entry.card.name}: {doubt}", doubt))
    return mistakes, notes


def _doubts(ability: Ability, known: set[tuple[str, ...]]) -> Iterator[str]:
    for species in sorted(
        {selector.species for selector in nodes(ability) if isinstance(selector, Selector)} - {""}
    ):
        if tuple(stems(species)) not in known:
            yield f"“{species}” is taken for a Species, and no card has it"

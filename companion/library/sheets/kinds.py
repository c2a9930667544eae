"""Tells a card's kind, and so its game, from a cell, a heading or a tab's name."""

from ...games import GAMES
from ...games.sheets.cells import words

GAME_OF = {kind: game for game in GAMES.values() for kind in game.kinds}


def _plural(noun: str) -> str:
    return f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}es" if noun.endswith("x") else f"{noun}s"


_SPELLINGS = {
    form: kind
    for kind, game in GAME_OF.items()
    for noun in ("".join(words(kind)), game.kinds[kind])
    for form in (noun, _plural(noun))
}


def kind_named(text: str) -> str:
    """The kind that “Soldier”, “SOLDIERS” or “Soldier Card” names; else nothing."""
    return _SPELLINGS.get("".join(word for word in words(text) if word not in ("card", "cards")), "")


def kind_mentioned(title: str) -> str:
    """The one kind in a title such as “Set 2 Rears”. A game's name counts only on its own."""
    found = {_SPELLINGS[word] for word in words(title) if word in _SPELLINGS and word not in GAMES}
    return kind_named(title) or (found.pop() if len(found) == 1 else "")

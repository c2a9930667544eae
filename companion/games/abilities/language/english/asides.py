"""Brackets and quotes: the ways in which a sentence that has them might be read."""

import re
from typing import NamedTuple

from .lexicon import Lexicon
from .tokens import DASH, Token

_ANY_GAME = {
    "": r"(but )?(not|never) (beyond|past|above|over|more than)"
    r" (your|its|their|the) (starting|max|maximum)( \w+)?"
    r"|(up )?to (your|its|their|the) (starting|max|maximum)( \w+)?|(min|minimum|to a minimum of) (of )?0"
    r"|if (able|possible|any)|your choice|you choose|in total|total",
}


class Wording(NamedTuple):
    tokens: list[Token]
    quoted: list[tuple[int, int]]
    aside: bool = False  # all of it stood in brackets, after what it explains


def wordings(sentence: list[Token], said: str, game: Lexicon) -> list[list[Wording]]:
    """Best first, each as one sentence or two. A gloss looks for its term in `said`, the ability so far."""
    kept = _labelled(_without_glosses(sentence, said, game))
    words = [token.word for token in kept]
    if not set(words) - {"."}:
        return [[]]
    last = len(words) - 1 - (words[-1] == ".")
    opened = max((at for at, word in enumerate(words) if word == "("), default=-1)
    if opened < 0 or words[last] != ")":
        return [[_plain(kept)]]
    if opened == 0:
        return [[_plain(each, aside=True) for each in _split(kept)]]
    asides = [_plain(each, aside=True) for each in _split(kept[opened:])]
    if opened <= 3 and not set(words[:opened]) & {",", ":"} and _is_keyword(kept[:opened], game):
        return [[each._replace(aside=False) for each in asides]]
    whole = [[_plain(kept)]] if "." not in words[:opened] else []
    return [*whole, [_plain(kept[:opened]), *asides]]


def _is_keyword(found: list[Token], game: Lexicon) -> bool:
    """“Flying (…)” and “Armor 2 (…)” mean what their brackets say."""
    named = [token for token in found if token.word not in (".", DASH) and not token.word.isdigit()]
    return (
        bool(named) and all(token.text[0].isupper() for token in named) and named[0].word not in game.commands
    )


def _split(found: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in found:
        parts[-1].append(token)
        if token.word == ".":
            parts.append([])
    return [part for part in parts if {token.word for token in part} - {"(", ")", "."}]


def _without_glosses(sentence: list[Token], said: str, game: Lexicon) -> list[Token]:
    kept: list[Token] = []
    for token in sentence:
        kept.append(token)
        opened = (
            max((at for at, each in enumerate(kept) if each.word == "("), default=-1)
            if token.word == ")"
            else -1
        )
        if opened >= 0:
            inside = " ".join(each.word for each in kept[opened + 1 : -1] if each.word not in (".", ","))
            outside = said.replace(" ".join(each.word for each in kept[opened:]), "")
            glosses = (*_ANY_GAME.items(), *game.glosses.items())
            if any(re.fullmatch(gloss, inside) and re.search(term, outside) for term, gloss in glosses):
                del kept[opened:]
    return kept


def _labelled(found: list[Token]) -> list[Token]:
    """“[On Play]” is “On Play:”. Elsewhere, square brackets only set a name off."""
    kept: list[Token] = []
    leading = True
    inside = False
    for at, token in enumerate(found):
        if token.word == "[":
            inside = True
        elif token.word == "]":
            inside = False
            following = found[at + 1].word if at + 1 < len(found) else ""
            if leading and following not in (":", DASH, ",", ""):
                kept.append(token._replace(word=":"))
        elif token.word != "_bullet" or kept or len(found) == 1:
            leading = leading and (inside or token.word in (":", DASH, "_slash"))
            kept.append(token)
    return kept


def _plain(found: list[Token], *, aside: bool = False) -> Wording:
    kept: list[Token] = []
    marks: list[int] = []
    for token in found:
        if token.word == '"':
            marks.append(len(kept))
        elif token.word not in ("(", ")") and not (token.word == "." and kept and kept[-1].word == "."):
            kept.append(token)
    return Wording(kept or found[:1], list(zip(marks[::2], marks[1::2], strict=False)), aside)

"""Brackets and quotes: the ways in which a sentence that has them might be read."""

import re
from typing import NamedTuple

from .lexicon import Lexicon
from .tokens import DASH, Token, is_capitals

_ANY_GAME = {
    "": r"(but )?(not|never) (beyond|past|above|over|more than)"
    r" (your|its|their|the) (starting|max|maximum)( \w+)?"
    r"|(up )?to (your|its|their|the) (starting|max|maximum)( \w+)?|(min|minimum|to a minimum of) (of )?0"
    r"|if (able|possible|any|you can|there is (room|1|space)|you have (room|1|any))|in total|total"
    r"|your choice|you choose|not optional|both yours and your opponent 's|mandatory|quick effect",
    "opponent|they": r"their choice|they (get to )?(choose|pick)( which( 1| ones)?)?",
    "once during your turn": r"before (your (attack|clash( stage)?|rumble( phase)?)|you attack)",
    "mill": r"(to mill a card )?(they |you )?(put|dump|send|discard)s? (the top( \w+)? cards? of (your|their)"
    r" (deck|main pile))( (in|into|to) (your|their|the) (grave pile|dump( pile)?|graveyard))?",
    "scry": r"(to scry \w+ )?look at the top( \w+)? cards? of your deck (then )?(you may )?put"
    r" (that card|it|any number of them) on the bottom( of your deck)?( and the rest on top in any order)?",
    "search": r"(then )?shuffle( your deck| it)?( afterwards?| after)?",
}
# Words that only add emphasis. A sentence that can't be read with them is tried without.
_EMPHASIS = re.compile(
    r"\b(actually|anyway|really|though(?= \.|$)|either(?= \.|$)|simply|basically|automatically"
    r"|instantly|immediately|ever|just|of course|(as|like)"
    r" (normal|usual)"
    r"|right (now|away)|straight away|at all|(?<=goes )(right|straight)|(?<=you )only(?="
    r" take)|^(oh|so|now|plus|that means) ,?)(?= |$)"
)
_NEUTER = {"he": "it", "she": "it", "him": "it", "his": "its", "my": "its"}
TRIGGER_WORDS = (
    "on",
    "upon",
    "when",
    "at",
    "while",
    "during",
    "once",
    "if",
    "after",
    "before",
    "end",
    "start",
)
_TITLED = ("ability", "skill", "power", "talent", "trait")
_LONGEST_TITLE = 8  # words


class Wording(NamedTuple):
    tokens: list[Token]
    quoted: list[tuple[int, int]]
    aside: bool = False  # all of it stood in brackets, after what it explains
    keyword: bool = False  # it says what a keyword means, and so is an ability of its own


def wordings(sentence: list[Token], said: str, game: Lexicon) -> list[list[Wording]]:
    """Best first, each as one sentence or two. A gloss looks for its term in `said`, the ability so far."""
    found = []
    for untitled in _untitled(sentence):
        kept = _labelled(_without_glosses(untitled, said, game))
        for each in (kept, *_without_emphasis(kept)):
            found += _with_granted(each, game) + _with_asides(each, game) + _in_two(each)
    return found


def _untitled(found: list[Token]) -> list[list[Token]]:
    """An ability's own name, as in “BIG APPETITE Whenever…” or “Ability: Hot Core — Once…”, is no rule."""
    words = [token.word for token in found[: _LONGEST_TITLE + 3]]
    if words[0] in _TITLED and words[1:2] in ([":"], [DASH]):
        end = next((at for at, word in enumerate(words) if at > 2 and word in (":", DASH)), 0)
        named = end and found[2].text[0].isupper() and found[end - 1].text[0].isupper()
        if named and words[2] not in TRIGGER_WORDS:
            return [found, found[end + 1 :]]
    end = next((at for at, token in enumerate(found) if not is_capitals(token) and token.text != "!"), 0)
    title = "".join(token.text for token in found[:end])
    if len(title) < 4 or end > _LONGEST_TITLE:
        return [found]
    follows = found[end + (found[end].word in (":", DASH)) :]
    if not follows or follows[0].text[0].islower():
        return [found]
    # It may be a trigger, such as ON PLAY.
    heading = [*found[:end], found[end - 1]._replace(word=":"), *follows]
    return [found, heading, *[follows] * (words[0] not in TRIGGER_WORDS and len(title) > 6)]


def _without_emphasis(found: list[Token]) -> list[list[Token]]:
    text, dropped = " ".join(token.word for token in found), set[int]()
    for match in _EMPHASIS.finditer(text):
        first = text.count(" ", 0, match.start())
        dropped.update(range(first, first + len(match[0].split())))
    kept = [token for at, token in enumerate(found) if at not in dropped]
    neuter = [token._replace(word=_NEUTER.get(token.word, token.word)) for token in kept]
    return [*[kept] * bool(dropped and kept), *[neuter] * (neuter != kept)]


def _with_granted(found: list[Token], game: Lexicon) -> list[list[Wording]]:
    """“The holder has “When this attacks, …”” is that ability, as a worn card lends its text anyway."""
    words = [token.word for token in found]
    if words.count('"') != 2 or '"' not in words[-2:]:
        return []
    opened = words.index('"')
    lead = " ".join(words[:opened])
    granting = re.fullmatch(
        rf"(?:{game.holder})(?P<more> .+? and)? (has|gains|gets)( the ability| this effect)?("
        rf" :)?|(?:{game.holder})(?P<last> (has|gains|gets) .+ and)",
        lead,
    )
    if not game.holder or not granting:
        return []
    end = granting.end("last" if granting["last"] else "more")
    before = found[: lead.count(" ", 0, end)] if end > 0 else []
    before = before[:-1] if before and before[-1].word == "," else before
    return [[*[_plain(before)] * bool(before), *map(_plain, _split(_labelled(found[opened + 1 :])))]]


def _in_two(found: list[Token]) -> list[list[Wording]]:
    """“…, and whenever…” begins another ability, if the words before it have no trigger to share."""
    text = " ".join(token.word for token in found)
    match = re.search(
        r" (, also|, and|and|;|, but) (?=when |the first time |once |at the (start|beginning|end) of"
        r" (your|each)|if [^,]* : |(you|your opponent) [^,]* when )",
        text,
    )
    if (
        not match
        or found[0].word in (*TRIGGER_WORDS, "[")
        or {":", '"', "("} & set(text[: match.start()].split())
    ):
        return []
    return [
        [
            _plain(found[: text.count(" ", 0, match.start()) + 1]),
            _plain(found[text.count(" ", 0, match.end()) :]),
        ]
    ]


def _with_asides(kept: list[Token], game: Lexicon) -> list[list[Wording]]:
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
        return [[each._replace(aside=False, keyword=not at) for at, each in enumerate(asides)]]
    whole = [[_plain(kept)]] if "." not in words[:opened] else []
    return [*whole, [_plain(kept[:opened]), *asides]]


def _is_keyword(found: list[Token], game: Lexicon) -> bool:
    """“Flying (…)” and “Armor 2 (…)” mean what their brackets say."""
    named = [token for token in found if token.word.isalpha()]
    return (
        bool(named) and all(token.text[0].isupper() for token in named) and named[0].word not in game.commands
    )


def _split(found: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in found:
        parts[-1].append(token)
        if token.word == ".":
            parts.append([])
    return [part for part in parts if {token.word for token in part} - {"(", ")", ".", '"'}]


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
            gloss = "|".join(gloss for term, gloss in glosses if re.search(term, outside))
            if re.fullmatch(rf"({gloss})( ((and|then|so) )?({gloss})){{0,2}}", inside):
                del kept[opened:]
    return kept


def _labelled(found: list[Token]) -> list[Token]:
    """“[On Play]” is “On Play:”. Elsewhere, square brackets set a name off as quotes do."""
    kept: list[Token] = []
    leading = True
    inside = False
    for at, token in enumerate(found):
        following = found[at + 1].word if at + 1 < len(found) else ""
        if token.word in ("[", "]"):
            inside = token.word == "["
            if not leading:
                kept.append(token._replace(word='"'))
            elif not inside and following not in (":", DASH, ",", "", "("):
                kept.append(token._replace(word=":"))
        elif token.word != "_bullet" or kept or len(found) == 1:
            inside = leading and (token.word == "(" or inside) and token.word != ")"
            leading = leading and (inside or token.word in (":", DASH, "_slash", ")"))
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

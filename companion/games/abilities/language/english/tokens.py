"""Cuts text into words and sentences, in one spelling each, remembering where they stood."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

DASH, BULLET, SLASH, OPEN, CLOSE = "_dash", "_bullet", "_slash", "_open", "_close"

_TOKEN = re.compile(
    r"""(?ix) k\.o\.?(?:['’]?e?d|['’]?s\b)? | (?:max|min|opp|vs|dmg|incl)\.(?=\ ?(?-i:[a-z0-9+]))
    | w/o?(?=\ ) | [-=]+> | [<>]= | \((?-i:[a-d])\)(?=\ ) | (?<![^ \n])(?-i:[A-D]\}|[A-D]\)(?=\ [A-Z]))
    | \{(?:[0-9]{1,2}|x)\} | \b(?:his/her|he/she|him/her)\b
    | [0-9]{1,3}(?:,[0-9]{3})+(?![0-9]) | [0-9]+(?:\.[0-9]+)?(?:k|st|nd|rd|th)\b | [0-9]+(?:\.[0-9]+)?
    | [^\W0-9_]+(?:['’`´][^\W0-9_]+)? | \n | \S"""
)
# {Insect} and <Blocker> are names, as in square brackets.
_SET_OFF = re.compile(r"\{[A-Z][a-z]+(?: [A-Z][a-z]+){0,3}\}|<[A-Z][A-Za-z0-9 +]{1,30}>")
_NUMERALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMERALS.split())},
    **dict.fromkeys(("can't", "cannot", "cant"), "can not"),
    **dict.fromkeys(("k.o", "k.o.", "k.o.'d", "k.o.d", "k.o.ed", "ko'd", "koed", "ko'ed"), "ko"),
    **dict.fromkeys(("k.o.'s", "k.o.s", "k.o's", "ko's"), "kos"),
    **dict.fromkeys((*"•●◦▪‣·*", "(a)", "(b)", "(c)", "(d)"), BULLET),
    **dict.fromkeys(("->", "=>", "-->", "→", "⇒", "►", "▶"), ":"),
    **dict.fromkeys(("till", "til", "untill"), "until"),
    **dict.fromkeys(("whenever", "anytime"), "when"),
    **{
        "hasnt": "has not",
        "havent": "have not",
        "didnt": "did not",
        "arent": "are not",
        "theyre": "they are",
    },
    **dict.fromkeys(("opp", "oponent", "opponant", "foe"), "opponent"),
    **dict.fromkeys((">=", "≥"), "at least"),
    **dict.fromkeys(("<=", "≤"), "at most"),
    **dict.fromkeys("[【〈《", "["),
    **dict.fromkeys("]】〉》", "]"),
    **dict.fromkeys('"“”„«»', '"'),
    **{"won't": "will not", "wont": "will not", "doesnt": "does not", "dont": "do not", "isnt": "is not"},
    **{"an": "a", "&": "and", "w/": "with", "w/o": "without", "×": "x", "=": "equal to", "!": "."},
    **{">": "more than", "<": "less than", "/": SLASH, "{": OPEN, "}": CLOSE, "|": ".", "upto": "up to"},
    **{"dmg": "damage", "eot": "end of turn", "thats": "that is", "theres": "there is", "youre": "you are"},
    **{"canceled": "cancelled", "1st": "first", "2nd": "second", "3rd": "third", "whilst": "while"},
    **{"his/her": "their", "he/she": "he or she", "him/her": "them"},
    **{"nonenergy": "non energy", "marker": "counter", "markers": "counters"},
    **{"everytime": "every time", "atleast": "at least", "addtional": "additional", "#": "number"},
}
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'m": "am", "'ll": "will", "'s": "'s"}
_LONGEST_TOKEN_NOTE = 20  # words
_IS = ("it's", "that's", "there's", "he's", "she's", "what's", "who's")
_BRITISH = re.compile(r"(?<=paraly)s|(?<=energi)s|(?<=neutrali)s")


class Token(NamedTuple):
    word: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    for match in _TOKEN.finditer(_SET_OFF.sub(lambda name: f"[{name[0][1:-1]}]", text)):
        before, after = text[max(0, match.start() - 1) : match.start()], text[match.end() : match.end() + 2]
        if match[0] == "|" and found and found[-1].word.isdigit() and _opens_row(found):
            found.append(Token(":", "|", match.start()))
            continue
        found += [
            Token(word, match[0], match.start())
            for word in _words(match[0], before, after).split(" ")
            if word
        ]
    return found


def _opens_row(found: list[Token]) -> bool:
    """Whether they end with a die's faces, as in “1–9 | Draw a card”."""
    return bool(re.search(r"[.\n] [0-9]+( to [0-9]+)?$", " ".join(token.word for token in found[-4:])))


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(text) if token.word not in ('"', "(", ")"))


@lru_cache(maxsize=4096)
def _words(text: str, before: str, after: str) -> str:
    word = re.sub("[’‘`´]", "'", unicodedata.normalize("NFKC", text.replace("´", "'")).casefold())
    if word in _SPELLINGS:
        return "" if word == "*" and not (before.strip() == "" and after[:1] == " ") else _SPELLINGS[word]
    if word in ("-", "‐", "−", "–", "—"):
        return _dash(word, before, after)
    if re.fullmatch(r"[a-d][)}]", word):
        return BULLET
    if word[:1] == "{":
        return f"{word[1:-1]} energy"
    if word == "'":
        return "'s" if before in ("s", "S") and not after[:1].isalpha() else '"'
    if word[:1].isdigit():
        thousands = re.fullmatch(r"([0-9]{1,4})(?:\.([0-9]{1,3}))?k", word)
        return (
            str(int(thousands[1] + (thousands[2] or "").ljust(3, "0")))
            if thousands
            else word.replace(",", "")
        )
    if word in _IS:
        return f"{word[:-2]} is"
    for ending, meant in _ENDINGS.items():
        if word.endswith(ending):
            root = word.removesuffix(ending)
            return f"{_SPELLINGS.get(root, root)} {meant}"
    word = word.removesuffix(".") or word
    return _SPELLINGS.get(word) or _BRITISH.sub("z", word)


def _dash(dash: str, before: str, after: str) -> str:
    if before.isdigit() and after[:1].isdigit():
        return "to"
    if before.isalnum() and after[:1].isalnum() and dash in "-‐":
        return ""
    if dash != "—" and re.match(r"[0-9]|[XY]\b", after):
        return "-"
    return BULLET if before in ("", "\n") else DASH


def sentences(found: list[Token], unbroken: set[int]) -> list[list[Token]]:
    """Each with its full stop. None ends within brackets or quotes, or at the tokens that are `unbroken`."""
    cut: list[list[Token]] = [[]]
    depth, quoted = 0, False
    balanced = sum(token.word == '"' for token in found) % 2 == 0
    for at, token in enumerate(found):
        if token.word == "\n" or (token.word == "." and _before_token_note(found, at)):
            continue
        cut[-1].append(token)
        depth = max(0, depth + (token.word in ("(", "[", OPEN)) - (token.word in (")", "]", CLOSE)))
        quoted ^= balanced and token.word == '"'
        following = found[at + 1].word if at + 1 < len(found) else ""
        closing = token.word in (")", '"') and at > 0 and found[at - 1].word == "." and at - 1 not in unbroken
        title = token.text == "!" and following != "\n" and all(is_capitals(each) for each in cut[-1][:-1])
        stops = (token.word == "." and at not in unbroken and not title) or closing
        breaks = following == "\n" and token.word not in (",", ":", ";", "and", "or", "]", DASH)
        aside = token.word == ")" and cut[-1][0].word == "(" and len(cut) > 1 and len(cut[-1]) > 5
        if (stops or breaks or aside) and not depth and not quoted and following != ".":
            cut.append([])
    return _with_options([sentence for sentence in cut if sentence])


def _before_token_note(found: list[Token], at: int) -> bool:
    """“Play a token. (Insect/1000 Fury)” goes on to say what the token is."""
    text = " ".join(token.word for token in found[max(0, at - 1) : at + _LONGEST_TOKEN_NOTE])
    return bool(re.match(rf"tokens? \. \([^).]* {SLASH} ", text))


def is_capitals(token: Token) -> bool:
    return token.text.isupper() or token.word in (",", "?")


def _with_options(cut: list[list[Token]]) -> list[list[Token]]:
    """The options of a choice are one sentence with it."""
    joined: list[list[Token]] = []
    listing = False
    for sentence in cut:
        words = [token.word for token in sentence]
        choosing = bool(joined) and _offers([token.word for token in joined[-1]])
        if choosing and (listing or words[0] in (BULLET, "or")):
            joined[-1] += sentence
            listing = listing or words[0] == BULLET
        else:
            joined.append(sentence)
            listing = _offers(words) and BULLET in words
    return joined


def _offers(words: list[str]) -> bool:
    return bool(
        re.search(r"\b((chooses?|picks?|do|activate|apply) [12]|apply the result)\b", " ".join(words))
    )

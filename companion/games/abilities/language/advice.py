"""Finds the valid wording nearest to a sentence that doesn't parse."""

import heapq
import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from .shorthand.words import Token

# Costs are in words changed. Past the furthest, the sentence would no longer be the designer's.
_FURTHEST = 2.6
_PARAPHRASE = 0.1
_MOST_READ = 8000  # characters, over all the wordings tried: sheets are checked on a Pi Zero too

# What other card games say. Spelling alone would mend “kill” to “cure”.
_PARAPHRASES = {
    r"^(on|when) (play|summon(ed)?|entry|entering|(this )?enters( the field| play)?)\b": "When played",
    r"^once (per|a|each) turn\b": "Activate",
    r"^activate ?[(\[]([0-9]+)( energy)?[)\]]": r"Activate for \1 energy",
    r"^(passive|static|constant|ongoing|continuous)\b": "Always",
    r"^at (the )?end of (your |the )?turn\b": "At your end stage",
    r"^at (the )?(start|beginning) of (your |the )?turn\b": "At your {first}",
    r"^at (the )?(?:start|beginning) of your\b": "At your",
    r"^at the\b": "At your",
    r"\b(dies|is killed|is defeated|falls)\b": "is destroyed",
    r"\b(is )?summoned\b": "is played",
    r"\b(kill|defeat|slay|banish|exile)\b": "destroy",
    r"\b(stun|freeze)\b": "paralyze",
    r"\b(capture|kidnap|jail)\b": "imprison",
    r"\b(untap|stand)\b": "ready",
    r"\b(tap|exhaust)\b": "rest",
    r"\b(tag|mark) (?!on|from)": "put 1 tag on ",
    r"\b(heal|regain|recover|restore|add)\b": "gain",
    r"\bpay\b": "lose",
    r"\b(inflict|do|burn for)\b": "deal",
    r"\b(health|hp|life|belly|life points)\b": "{health}",
    r"\b(power|strength|atk)\b": "fury",
    r"\b(target|one|1|(the|a) (random|strongest|weakest))\b": "chosen",
    r"\bthe (?=soldier|rear|attack)": "that ",
    r"(?<=has |ave |are |ith )([0-9]+)\+? (?!or )": r"\1 or more ",
    r"(?<=damage )to (chosen|target|an?) [^;]*": "",
    r"\b(an )?enemy (attacks(?= ?:)|loses|takes|discards|has)": r"the opponent \2",
    r"\bmy\b": "own",
    r"\b(their|(your |the )?opponent['’]s)\b": "enemy",
    r"\bgive (.+?) ([+-] ?[0-9])": r"\1 gets \2",
    r"\b(gains?|has|have) \+?(?=[0-9])": "gets +",
    r"\bloses? -?(?=[0-9])": "gets -",
    r"([,.]? (and then|then|and)|\.) ": "; ",
    r"(: |, |; )((?:this|holder|own|enemy)\b[^;,]*?)( (?:get|deal|can|count)[^;]*) and ": r"\1\2\3; \2 ",
}


class Stuck(NamedTuple):
    """Where a sentence stopped making sense."""

    text: str
    token: Token
    expected: list[str]
    words_left: int


def nearest(stuck: Stuck, attempt: Callable[[str], Stuck | None], names: dict[str, str]) -> str | None:
    """Try the cheapest repairs first, building on those that get further. `names` fill in paraphrases."""
    order = count()
    queue = [(cost, next(order), text, stuck) for cost, text in _repairs(stuck, names)]
    heapq.heapify(queue)
    tried, read = {stuck.text}, 0
    while queue and read < _MOST_READ:
        cost, _, text, parent = heapq.heappop(queue)
        if cost > _FURTHEST:
            break
        if (text := _tidy(text)) in tried:
            continue
        tried.add(text)
        read += max(len(text), 40)
        if (result := attempt(text)) is None:
            return text
        if result.words_left < parent.words_left or result.token.start > parent.token.start:
            for more, repaired in _repairs(result, names):
                heapq.heappush(queue, (cost + more, next(order), repaired, result))
    return None


def _repairs(stuck: Stuck, names: dict[str, str]) -> Iterator[tuple[float, str]]:
    text, token = stuck.text, stuck.token
    before, after = text[: token.start], text[token.end :]
    for pattern, wording in _PARAPHRASES.items():
        for match in re.finditer(pattern, text, re.IGNORECASE):
            if match.start() <= token.start <= match.end():
                ours = match.expand(wording.format_map(names))
                yield _PARAPHRASE, text[: match.start()] + ours + text[match.end() :]

    yield 1.1, f"{before} {after}"
    for wording in sorted(filter(None, stuck.expected), key=lambda wording: wording.count(" ")):
        # A phrase that went wrong at one word may be followed by the rest of itself.
        first = wording.partition(" ")[0]
        unlike = _unlikeness(token.text.lower(), first.lower())
        for words in dict.fromkeys([wording, first]):
            extra = 0.2 * words.count(" ")
            yield 0.2 + 1.8 * unlike + extra, f"{before} {words} {after}"
            yield (1 if words[0].isalpha() else 0.5) + extra, f"{before} {words} {token.text}{after}"

    trigger, colon, rest = text.partition(":")
    if not colon:
        yield 1, f"Always: {text}"
        yield 1, f"When played: {text}"
    elif token.start > len(trigger) and trigger.strip().lower() == "always":
        yield 1, f"When played:{rest}"


@lru_cache(maxsize=4096)
def _unlikeness(one: str, other: str) -> float:
    return 1 - SequenceMatcher(None, one, other).ratio()


def _tidy(text: str) -> str:
    text = re.sub(r" (?=[:;,.])|(?<=[+-]) ", "", " ".join(text.split()))
    return re.sub(r"\b([2-9] card)\b", r"\1s", re.sub(r"\ba (?=[aeio])", "an ", text))

"""Parses a line of match notation into a command."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from ..games import GAMES
from ..games.engine.commands import Command, Form, Ref
from ..games.engine.numbers import MOST, whole
from ..games.engine.refusal import NOT_A_COMMAND, OVER, Refusal
from ..games.engine.seats import SEATS, Seat
from ..games.engine.text import CONTROL, composed, one_line
from ..games.game import AnyGame

LONGEST_LINE = 1000
TABLE_FORMS = {
    form.verb: form
    for form in map(
        Form,
        [f"new {'|'.join(GAMES)} [OPTIONS]", "undo [N]", "redo [N]", "resume [N]", "bookmark [note=TEXT]"],
    )
}

_PLACE = r"@(?:(?P<owner>p[12])\.)?(?P<rear>r)?(?P<zone>[0-9]{1,4})(?P<twin>[a-z])?"
_TOKEN = re.compile(
    rf"""(?:(?P<key>[\w.]+)=)?
    (?: ["“”„](?P<quoted>(?:\\.|[^"“”\\])*)["“”] | '(?P<single>[^']*)' | ‘(?P<curly>[^‘]*?)’
      | (?P<bare>[^\s"“”\#]*?) )
    (?P<suffix> (?:~(?P<copy>[0-9]{{1,7}}))? (?:{_PLACE})? ) (?=[\s\#]|$)""",
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    key: str
    ref: Ref
    plain: str  # in lower case; empty if it was quoted, placed or an option, and so can't be a keyword


def is_blank(line: str) -> bool:
    return composed(line).lstrip()[:1] in ("", "#")


def parse(line: str, game: AnyGame | None) -> Command:
    """The command that `line` is in `game`, the one being played."""
    words = _split(line)
    forced = bool(words) and words[0].plain == "force"
    words = words[forced:]
    seat = _seat(words[0].plain) if words else None
    words = words[bool(seat) :]
    if not words:
        raise _malformed("A command is needed, such as “next” or “p1 energy +1”")
    verb = words[0].plain or words[0].ref.name
    forms = {**(game.forms if game else {}), **TABLE_FORMS}
    if verb in forms:
        return _fill(forms[verb], seat, words[1:], forced)

    others = [each for each in GAMES.values() if verb in each.forms]
    if not others:
        close = get_close_matches(
            verb, [*forms, *(name for each in GAMES.values() for name in each.forms)], n=1
        )
        raise _malformed(f"“{verb}” is not a command" + (f"; did you mean “{close[0]}”?" if close else ""))
    if game:
        raise _malformed(f"“{verb}” belongs to {others[0].title}, and this is {game.title}")
    for other in others:
        try:
            _fill(other.forms[verb], seat, words[1:], forced)
        except Refusal:
            if other is others[-1]:
                raise
        else:
            break
    raise no_match()


def no_match() -> Refusal:
    return Refusal(OVER, "There is no match; start a new one")


def _malformed(reason: str) -> Refusal:
    return Refusal(NOT_A_COMMAND, reason)


def _seat(word: str) -> Seat | None:
    return next((seat for seat in SEATS if seat == word), None)


def _split(line: str) -> list[Word]:
    if len(line) > LONGEST_LINE:
        raise _malformed(f"A command may have up to {LONGEST_LINE} characters")
    rest, words = composed(line).strip(), []
    if "\n" in rest or "\r" in rest:
        raise _malformed("Send one command at a time, on one line")
    while rest and rest[0] != "#":
        token = _TOKEN.match(rest)
        if token is None:
            raise _malformed("A quote is left open, or stands inside a word")
        text = re.sub(r"\\(.)", r"\1", token["quoted"] or "")
        text = token["bare"] or token["single"] or token["curly"] or text
        if CONTROL.search(text):
            raise _malformed("A command can't hold control characters")
        text = one_line(text)
        plain = text.lower() if token["bare"] and not token["key"] and not token["suffix"] else ""
        ref = Ref(text + token["suffix"]) if token["key"] else _ref(text, token)
        words.append(Word((token["key"] or "").lower(), ref, plain))
        rest = rest[token.end() :].lstrip()
    return words


def _ref(name: str, token: re.Match[str]) -> Ref:
    zone, owner = int(token["zone"]) if token["zone"] else None, _seat((token["owner"] or "").lower())
    return Ref(name, zone, owner, bool(token["rear"]), (token["twin"] or "").lower(), int(token["copy"] or 0))


def _fill(form: Form, seat: Seat | None, words: list[Word], forced: bool) -> Command:
    def wrong(detail: str) -> Refusal:
        return _malformed(f"{detail}; write “{form.usage}”")

    if form.seated != bool(seat):
        raise wrong("Say whose, p1 or p2" if form.seated else "It belongs to no seat")
    fields: dict[str, Any] = {}
    loose = [word for word in words if not word.key]
    for part in form.parts[form.seated + 1 :]:
        if "=" in part or part == "[OPTIONS]" or (part[0] == "[" and not _offered(part, loose)):
            continue
        if not loose:
            raise wrong("Something is missing")
        if part == "[on CARD…]":
            fields["targets"], loose = tuple(word.ref for word in loose[1:]), []
            continue
        word, loose = loose[0], loose[1:]
        if (found := _value(part.strip("[]"), word)) is None:
            numeric = f" (N is a whole number up to {MOST:,})" if part.strip("[]±") == "N" else ""
            raise wrong(f"“{word.ref.name}” doesn't fit{numeric}")
        fields |= found
    if loose:
        hint = "; a name with spaces needs quotes" if "card" in fields else ""
        raise wrong(f"“{loose[0].ref.name}” is one word too many{hint}")

    options = {word.key: word.ref.name for word in words if word.key}
    if len(options) < sum(bool(word.key) for word in words):
        raise wrong("An option is given twice")
    if "[OPTIONS]" not in form.parts and (fault := _bad_option(form, options, fields.get("card"))):
        raise wrong(fault)
    return Command(form.verb, seat, options=options, forced=forced, **fields)


def _offered(part: str, loose: list[Word]) -> bool:
    return len(loose) > 1 and loose[0].plain == "on" if part == "[on CARD…]" else bool(loose)


def _value(part: str, word: Word) -> dict[str, Any] | None:
    if part == "CARD":
        return {"card": word.ref} if word.ref.name else None
    if part == "N":
        return None if (number := whole(word.plain)) is None else {"number": number}
    if part == "±N":
        sign, number = {"+": 1, "-": -1, "−": -1, "–": -1}.get(word.plain[:1]), whole(word.plain[1:])
        return None if sign is None or number is None else {"change": sign * number}
    return {"word": word.plain} if word.plain in part.split("|") else None


def _bad_option(form: Form, options: Mapping[str, str], card: Ref | None) -> str:
    allowed = dict(part.strip("[]").split("=") for part in form.parts if "=" in part)
    for key, value in options.items():
        if key not in allowed:
            return f"It takes no “{key}=”"
        if allowed[key] == "N" and whole(value) is None:
            return f"{key}= takes a whole number up to {MOST:,}"
        if allowed[key].islower() and value.lower() != allowed[key]:
            return f"{key}= takes “{allowed[key]}”"
        if key in ("cost", "fury", "damage") and card and not card.unscanned:
            return f"{key}= is for an unscanned card, written ?"
    return ""

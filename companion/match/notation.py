"""Parses match notation. Text is read here as it comes in, and everything further on is typed."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from ..games import GAMES
from ..games.engine.commands import Command, Form, Ref
from ..games.engine.numbers import MOST, whole
from ..games.engine.refusal import NOT_A_COMMAND, OVER, Refusal
from ..games.engine.seats import SEATS, Seat
from ..games.engine.text import CONTROL, composed, one_line
from ..games.game import AnyGame

LONGEST_LINE = 1000
_REMEMBERED = 256  # lines, since a repair tries the same ones in many places
TABLE_FORMS = {
    form.verb: form
    for form in map(
        Form,
        [f"new {'|'.join(GAMES)} [OPTIONS]", "undo [N]", "redo [N]", "resume [N]", "bookmark [note=TEXT]"],
    )
}

NEXT, END, UNDO, REDO = map(Command, ("next", "end", "undo", "redo"))

_BACK = re.compile(r"[0-9]{1,7}")
_PLACE = r"@(?:(?P<owner>p[12])\.)?(?P<rear>r)?(?P<zone>[0-9]{1,4})(?P<twin>[a-z])?"
_TOKEN = re.compile(
    rf"""(?:(?P<key>[\w.]+)=)?
    (?: ["“”„](?P<quoted>(?:\\.|[^"“”\\])*)["“”] | '(?P<single>[^']*)' | ‘(?P<curly>[^‘]*?)’
      | (?P<bare>[^\s"“”\#]*?) )
    (?P<suffix> (?:~(?P<copy>[0-9]{{1,7}}))? (?:{_PLACE})? ) (?=[\s\#]|$)""",
    re.VERBOSE | re.IGNORECASE,
)


class Late(Struct, frozen=True):
    """A move that should have come earlier."""

    back: int | None  # before how many moves; None for wherever it fits best
    command: Command

    def __str__(self) -> str:
        return f"late {self.command}" if self.back is None else f"late {self.back} {self.command}"


class Malformed(Struct, frozen=True):
    """Text that is no command. It is refused when its turn comes, as a retry or a stale press is not."""

    text: str
    refusal: Refusal

    def __str__(self) -> str:
        return self.text


Line = Command | Late | Malformed
Lines = tuple[Line, ...]


class Word(NamedTuple):
    key: str
    ref: Ref
    plain: str  # in lower case; empty if it was quoted, placed or an option, and so can't be a keyword


def is_blank(line: str) -> bool:
    return composed(line).lstrip()[:1] in ("", "#")


def parse(line: str, game: AnyGame | None) -> Command:
    """The command that `line` is in `game`, the one being played."""
    if isinstance(command := _line(line, game and game.name), Late):
        raise _malformed("“late” can't stand here")
    return _playable(command, game)


def parse_stored(line: str, game: AnyGame) -> Command | None:
    """None if damage has taken it."""
    try:
        return parse(line, game)
    except Refusal:
        return None


def read(lines: Iterable[str | Line], game: AnyGame | None) -> Lines:
    """The lines of one gesture, which may itself bring another game to the table."""
    found: list[Line] = []
    resumed = False  # only the journal knows which game that was, so `check` has the last word
    for line in lines:
        typed = _read(line, game, resumed=resumed) if isinstance(line, str) else line
        if isinstance(typed, Command) and typed.verb in ("new", "resume"):
            game, resumed = GAMES.get(typed.word), typed.verb == "resume"
        found.append(typed)
    return tuple(found)


def _read(text: str, game: AnyGame | None, *, resumed: bool) -> Line:
    try:
        line = _line(text, game and game.name)
        if not resumed:
            _playable(line.command if isinstance(line, Late) else line, game)
    except Refusal as refusal:
        return Malformed(text, refusal)
    return line


def check(command: Command, game: AnyGame) -> None:
    """Refuses a move that was read, or made, for another game than the one now on the table."""
    if not (form := game.forms.get(command.verb)):
        raise _not_of(game, command.verb)
    fault = _bad_option(form, command.options, command.card, game) if command.options else ""
    if command.word and not any(command.word in part.strip("[]").split("|") for part in form.parts):
        fault = f"“{command.word}” doesn't fit"
    if fault:
        raise _malformed(f"{fault}; write “{form.usage}”")


def _playable(command: Command, game: AnyGame | None) -> Command:
    if game is None and command.verb not in TABLE_FORMS:
        raise no_match()
    return command


@lru_cache(maxsize=_REMEMBERED)
def _line(line: str, game: str | None) -> Command | Late:
    words = _split(line)
    if len(words) < 2 or words[0].plain != "late":
        return _command(words, game)
    if len(words) > 2 and _BACK.fullmatch(words[1].plain):
        return Late(int(words[1].plain), _command(words[2:], game))
    return Late(None, _command(words[1:], game))


def _command(words: list[Word], game_name: str | None) -> Command:
    """With no game named, any game's move will do."""
    forced = bool(words) and words[0].plain == "force"
    words = words[forced:]
    seat = _seat(words[0].plain) if words else None
    words = words[bool(seat) :]
    if not words:
        raise _malformed("A command is needed, such as “next” or “p1 energy +1”")
    verb, game = words[0].plain or words[0].ref.name, GAMES[game_name] if game_name else None
    if verb in TABLE_FORMS:
        return _fill(TABLE_FORMS[verb], None, seat, words[1:], forced)
    if not (games := [each for each in ([game] if game else GAMES.values()) if verb in each.forms]):
        raise _not_of(game, verb)
    for each in games[:-1]:
        with suppress(Refusal):
            return _fill(each.forms[verb], each, seat, words[1:], forced)
    return _fill(games[-1].forms[verb], games[-1], seat, words[1:], forced)


def _not_of(game: AnyGame | None, verb: str) -> Refusal:
    if game and (other := next((each for each in GAMES.values() if verb in each.forms), None)):
        return _malformed(f"“{verb}” belongs to {other.title}, and this is {game.title}")
    verbs = [*TABLE_FORMS, *(name for each in GAMES.values() for name in each.forms)]
    close = get_close_matches(verb, verbs, n=1)
    return _malformed(f"“{verb}” is not a command" + (f"; did you mean “{close[0]}”?" if close else ""))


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


def _fill(form: Form, game: AnyGame | None, seat: Seat | None, words: list[Word], forced: bool) -> Command:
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
    if "[OPTIONS]" not in form.parts and (fault := _bad_option(form, options, fields.get("card"), game)):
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


def _bad_option(form: Form, options: Mapping[str, str], card: Ref | None, game: AnyGame | None) -> str:
    allowed = dict(part.strip("[]").split("=") for part in form.parts if "=" in part)
    for key, value in options.items():
        if key not in allowed:
            return f"It takes no “{key}=”"
        if allowed[key] == "N" and whole(value) is None:
            return f"{key}= takes a whole number up to {MOST:,}"
        if allowed[key].islower() and value.lower() not in allowed[key].split("|"):
            return f"{key}= takes “{allowed[key].replace('|', '” or “')}”"
        if game and key in game.card_figures and card and not card.unscanned:
            return f"{key}= is for an unscanned card, written ?"
    return ""

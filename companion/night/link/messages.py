"""What travels over the broker, and its limits. docs/boxes.md describes each topic."""

import gzip
import zlib
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from ...games import GAMES
from ...history.exchange import LARGEST_FILE
from .. import names
from ..offers import Name, Seating
from ..overview import Glance

T = TypeVar("T")

TABLES, HOST = "companion/tables", "companion/host"
HEARTBEAT, SILENCE = 1.5, 5.0  # seconds between heartbeats, and without one until a box is offline
LARGEST = 4_000_000  # bytes of a match or a library, compressed
LARGEST_PLAIN = 100_000  # of any other message
MOST_OFFERED = 200

Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
Uid = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
Short = Annotated[str, Meta(max_length=40)]
Reason = Annotated[str, Meta(max_length=300)]
Fingerprints = Annotated[dict[Uid, Short], Meta(max_length=MOST_OFFERED)]
# Bounded in depth, since the host serves a box's state again as it came.
_Plain = str | int | bool | None
_Part = _Plain | list[_Plain | dict[str, _Plain]] | dict[str, _Plain | list[_Plain]]


class BadMessage(Exception):
    pass


class Heartbeat(Struct, frozen=True):
    name: Name
    session: Id  # new at each start
    since: int  # when that was, in Unix seconds
    gathers: bool = False
    follows: bool = False
    clash: bool = False  # it has heard another box with its name

    @property
    def rank(self) -> tuple[bool, int, str]:
        """Of two with one name, the lower keeps it. Both work out the same, whatever their clocks say."""
        return not self.gathers, self.since, self.session


class HostHeartbeat(Struct, frozen=True):
    box: Heartbeat
    journal: Short  # changes whenever the host may have lost what it confirmed
    tables: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()  # its tables for phones


class State(Struct):
    seq: int
    state: dict[str, _Plain | dict[str, _Part]] | None


class Offer(Struct):
    session: Id
    origin: Id  # the sending table, through restarts
    journal: Short  # the host's
    matches: Fingerprints


class Receipt(Struct):
    session: Id
    journal: Short
    held: Fingerprints = {}  # on the host's disk, or not wanted
    wanted: Uid | None = None
    ticket: Id | None = None  # good for that one match, once, so that no old message can take a result back
    refused: Reason = ""  # why those under `held` will never be taken
    later: Reason = ""  # why nothing can be taken now


class Match(Struct):
    fingerprint: Short
    age: Annotated[int, Meta(ge=0, le=2**36)]
    record: Raw  # as it is exported


class Deck(Struct):
    game: Name
    name: Name
    copies: Annotated[dict[str, Annotated[int, Meta(ge=1, le=999)]], Meta(max_length=6000)]


class Library(Struct):
    sheet: str  # CSV
    decks: Annotated[list[Deck], Meta(max_length=1000)]


class Round(Struct):
    pairings: Annotated[list[Seating], Meta(max_length=128)] = []
    round: int = 0
    clock_ends: int | None = None

    def __post_init__(self) -> None:
        if any(each.game not in GAMES for each in self.pairings):
            raise ValueError("it is of a game that this companion doesn't know")


def topic(name: str, part: str) -> str:
    return f"{TABLES}/{names.key(name)}/{part}"


def read(payload: bytes, shape: type[T], largest: int = LARGEST_PLAIN) -> T:
    if len(payload) > largest:
        raise BadMessage(f"it is over {largest // 1000:,} kB")
    try:
        return msgspec.json.decode(payload, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadMessage(error) from error


def read_state(payload: bytes) -> State:
    state = read(payload, State)
    try:
        msgspec.convert(state.state, Glance | None)
    except msgspec.ValidationError as error:
        raise BadMessage(error) from error
    return state


def packed(message: Struct, broker_takes: int = LARGEST) -> bytes:
    payload = gzip.compress(msgspec.json.encode(message), 6, mtime=0)
    if len(payload) > LARGEST:
        raise BadMessage(f"it is over {LARGEST // 10**6} MB, compressed")
    if len(payload) > broker_takes:
        raise BadMessage(f"it is over the broker's limit of {broker_takes // 1000:,} kB")
    return payload


def unpacked(payload: bytes, shape: type[T], largest: int = LARGEST_FILE) -> T:
    try:
        content = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(payload, largest + 1)
    except zlib.error as error:
        raise BadMessage(f"it isn't gzip: {error}") from error
    return read(content, shape, largest)

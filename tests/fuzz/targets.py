"""Each target gives bytes to one parser, asserts what must hold, and says whether they made any sense."""

import io
import os
import struct
import zipfile
from contextlib import closing, suppress
from tempfile import TemporaryDirectory
from unittest import mock

from companion.devices.readers.codes import Codes
from companion.devices.readers.firmware import pn532, protocol
from companion.devices.readers.keyboard import Keyboard
from companion.devices.readers.link import Link, SessionOver
from companion.devices.worker import Mendable
from companion.games import GAMES
from companion.games.engine.refusal import Refusal
from companion.games.engine.text import CONTROL
from companion.inputs.reads import LONGEST_CODE
from companion.library import decks
from companion.library.codes import printed_code, split_code, stem
from companion.library.decks.deck_lists import read_list
from companion.library.sheets import Unreadable, export_csv, read_bytes, read_row, row_of
from companion.match.journal_file import JournalFile
from companion.match.notation import LONGEST_LINE, parse
from companion.match.table import Table
from tests.games.abilities.reading import KINDS, assert_runs_or_is_located
from tests.support.service import library

CARDS = library("barrenia.csv", "barrenia-effects.csv", "kaiju.csv", "kaiju-effects.csv")
BETWEEN = b"\x1f"  # parts the fields of an input that has several


def text_of(data):
    """With lone surrogates, which JSON and the command line can both deliver."""
    return data.decode(errors="surrogateescape")


def pieces(data):
    """As a wire might deliver it. The bytes choose the cuts, so that a failure repeats."""
    while data:
        size = 1 + data[0] % 23
        yield data[:size]
        data = data[size:]


def notation(data):
    played = 0
    with closing(JournalFile()) as journal_file, closing(Table(journal_file, CARDS, lambda: 0.3)) as table:
        for line in text_of(data).split("\n"):
            before = table.now.value
            game = before.position.match.game if before.position else None
            command = None
            with suppress(Refusal):
                command = parse(line, game)
            if command and len(str(command)) <= LONGEST_LINE:  # quotes can make it longer
                assert parse(str(command), game) == command
            try:
                table.submit(line)
                played += 1
            except Refusal as refusal:
                str(refusal).encode()
                assert table.now.value is before
    return played > 1


def effect(data):
    cell, _, species = map(text_of, data.partition(BETWEEN))
    kinds = list(KINDS)
    return assert_runs_or_is_located(cell, kinds[sum(data) % len(kinds)], species=species)


def _sound(found):
    for remark in found.problems + found.notes:
        (remark.column + remark.message).encode()
    again = read_bytes(export_csv(found.entries))
    assert [entry[:3] for entry in again.entries] == [entry[:3] for entry in found.entries], again.problems
    for entry in found.entries:
        assert [back[:3] for back in read_row(row_of(entry)).entries] == [entry[:3]]
    return bool(found.entries)


def sheet(data):
    try:
        found = read_bytes(data)
    except Unreadable as error:
        str(error).encode()
        return False
    return _sound(found)


def workbook(data):
    """Names and contents by turns. Zipping them here gets a change past the zip's checksums."""
    fields, packed = data.split(BETWEEN), io.BytesIO()
    names = (name[:99].replace(b"\0", b"").decode("latin-1") for name in fields[::2])
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in dict(zip(names, fields[1::2], strict=False)).items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return sheet(packed.getvalue())


def row(data):
    return _sound(read_row(dict(text_of(field).partition("=")[::2] for field in data.split(BETWEEN))))


def deck_list(data):
    cards = CARDS.cards(GAMES["barrenia"])
    copies, problems, notes = read_list(text_of(data), cards)
    "".join(problems + notes).encode()
    assert all(0 < count <= decks.MOST_COPIES for count in copies.values())
    written = "\n".join(f"{count} {card}" for card, count in copies.items())
    assert read_list(written, cards) == (copies, [], [])
    return bool(copies)


def code(data):
    texts, copy = data.decode(errors="replace").split(" "), 1 + sum(data) % 999
    assert split_code(printed_code("kaiju", texts[0], copy).lower()) == (stem("kaiju", texts[0]), copy)
    known = {text: found for text in texts if (found := split_code(text))}
    assert all(f"{letters}{number}" == text.upper() for text, (letters, number) in known.items())
    return bool(known)


def scanner(data):
    at_once, cutter = Codes(), Codes()
    whole = at_once.feed(data + b"\n") + at_once.finish()
    slowly = [found for piece in pieces(data + b"\n") if piece for found in cutter.feed(piece)]
    assert slowly + cutter.finish() == whole or len(data) > 4000  # a longer burst is cut where it is read
    for piece in data.split(BETWEEN):  # an empty piece is a lull
        assert all(not CONTROL.search(found) and len(found) <= LONGEST_CODE for found in cutter.feed(piece))
        assert len(cutter._burst) <= 4096
    cutter.finish()
    assert cutter.feed(b"S6\n") == ["S6"]
    return bool(whole)


def keyboard(data):
    """Three bytes are an event's type, key and value. The real evdev reads them from a pipe."""
    events = list(struct.iter_unpack("BBB", data[: min(len(data) // 3, 150) * 3]))
    ioctls = {
        "ioctl_devinfo": lambda _: (3, 1, 1, 1, "Scanner", "", ""),
        "ioctl_capabilities": lambda _: {},
        **dict.fromkeys(["ioctl_EVIOCGVERSION", "ioctl_EVIOCGEFFECTS", "ioctl_EVIOCGRAB"], lambda *_: 0),
    }
    with TemporaryDirectory() as folder, mock.patch.multiple("evdev._input", **ioctls):
        os.mkfifo(path := f"{folder}/event0")
        with closing(Keyboard(path)) as device:
            os.write(device._device.fd, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))
            typed = b"".join(iter(lambda: device.receive(0), b""))
    assert typed.isascii()
    assert len(typed) <= sum((kind, value) == (1, 1) for kind, _, value in events)
    return bool(typed)


class _Pod:
    """A port that answers the greeting, and then says its lines with the session for each $."""

    port, timeout, in_waiting = "pod", 0, 0

    def __init__(self, bodies):
        self._bodies, self.said = [b"hello 1 e660 1 $", *bodies], io.BytesIO()

    def write(self, line):
        if line.startswith(b"#open"):
            session = line[6:].partition(b"*")[0]
            bodies = (body.replace(b"$", session).decode("latin-1") for body in self._bodies)
            self.said = io.BytesIO(b"".join(map(protocol.line, bodies)))
            self.in_waiting = 37

    def read(self, size):
        return self.said.read(size)


def pod(data):
    """Read twice: as it is, and with a checksum given to each line."""
    lines = protocol.Lines()
    found = [words for piece in pieces(data) for words in lines.feed(piece)]
    assert found == protocol.Lines().feed(data)
    assert all(protocol.line(*words).strip() in data for words in found)
    assert len(lines._rest) <= protocol.LONGEST_LINE

    port, events = _Pod(data.split(b"\n")), []
    with suppress(Mendable, SessionOver):
        link = Link(port)
        while link._unread or port.said.tell() < len(port.said.getbuffer()):
            events += filter(None, [link.next_event()])
    assert all((what + which).isprintable() for what, which in events)
    return bool(events)


def nfc(data):
    """Read twice: as it is, and with each field framed as the answer to a poll."""
    frames = pn532.Frames()
    assert [body for piece in pieces(data) for body in frames.feed(piece)] == pn532.Frames().feed(data)
    assert len(frames._rest) <= 260

    chip, resting, sent, seen = pn532.Pn532(), set(), b"", False
    for answer in [b""] * 8 + [field[:250] for field in data.split(BETWEEN) for _ in range(2)]:
        sent = sent or chip.step(chip.wait, b"")[0]
        body = bytes([0xD5, sent[sent.index(0xD4) + 1] + 1]) + answer
        reply = bytes([0, 0, 255, len(body), -len(body) & 255, *body, -sum(body) & 255, 0])
        sent, changes = chip.step(0, reply)
        for what, uid in changes:
            assert (uid in resting) == (what == "off")
            assert len(uid) in (8, 14, 20)
            assert bytes.fromhex(uid) in data
            resting, seen = resting ^ {uid}, True
    assert chip.status == "ok"
    return seen


TARGETS = {
    target.__name__: target
    for target in (notation, effect, sheet, workbook, row, deck_list, code, scanner, keyboard, pod, nfc)
}

"""Seeds for each target, from the other tests' samples, and a seeded way of damaging them."""

import random
import re
import zipfile

from companion.devices.readers.firmware import pn532, protocol
from companion.games import GAMES
from companion.library.codes import printed_code
from companion.library.sheets import read_sheet, row_of
from tests.fuzz.targets import BETWEEN, CARDS
from tests.games.abilities.sentences import Writer
from tests.support.service import SCENARIOS

SHEETS = SCENARIOS.parent / "library/sheets/samples"
_TOKEN = re.compile(rb"\w+|\W", re.DOTALL)
AWKWARD = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"'\\#,;:=@~?+-.<>/\x1f\xff"),
    *(letter.encode() for letter in "İßſ²٣“’−\u0301\u200b\u200d\u2028\ufeff"),
    *(b"0", b"-1", b"999", b"1000000", b"4294967296", b"1e99", b"XFD1048576", b"<br />", b"\\n", b"x" * 300),
]


def _script(path):
    lines = (line.partition(b"#")[0].strip() for line in path.read_bytes().splitlines())
    return b"\n".join([line for line in lines if line][:25])


def _unzipped(path):
    with zipfile.ZipFile(path) as archive:
        names = [
            name for name in archive.namelist() if re.search("^xl/[^t]|^_rels|content|mime|manifest.x", name)
        ]
        return BETWEEN.join(field for name in names for field in (name.encode(), archive.read(name)))


def seeds():
    """By target."""
    texts = sorted([*SCENARIOS.glob("*.csv"), *SHEETS.glob("*.?sv")])
    books = sorted([*SHEETS.glob("*.xlsx"), *SHEETS.glob("*.ods")])
    rows = [row_of(entry) for path in sorted(SCENARIOS.glob("*.csv")) for entry in read_sheet(path).entries]
    writers = [Writer(game.vocabulary, random.Random(1)) for game in GAMES.values()]
    sentences = [row["effect"] for row in rows if row["effect"]] + [each.sentence() for each in writers * 20]
    names = [card.name for card in CARDS.cards(GAMES["barrenia"])][:12]
    said = ["event 1 on 04A1B2C3", "beat $ ok", "event 2 down next", "hello 1 e660 1 $", "event 3 up next"]
    four, seven = bytes.fromhex("01 0004 08 04 a1b2c3d4"), bytes.fromhex("02 0344 20 07 04112233445566 0275")
    polls = [b"\1" + four, b"\2" + four + seven, *[b"\0"] * 8, b"\1" + seven]
    return {
        "notation": [_script(path) for path in sorted(SCENARIOS.glob("*.match"))],
        "effect": [sentence.encode() + BETWEEN + b"Robot, Sea Serpent" for sentence in sentences],
        "sheet": [path.read_bytes() for path in texts + books],
        "workbook": [_unzipped(path) for path in books],
        "row": [BETWEEN.join(f"{key}={cell}".encode() for key, cell in row.items() if cell) for row in rows],
        "deck_list": [f'Main:\n4 {name}\n- {name} x2\n"{name}" (3)\n# spare'.encode() for name in names],
        "code": [
            " ".join(printed_code("barrenia", name, copy) for copy in (1, 999)).encode() for name in names
        ],
        "scanner": [
            b"]Q1S6\r\n\0Dune Tyrant\t\2\0\0\1\0" + b"31S7\n",
            b"S6\x1f\x1fS6\x1f\x1fS6" + BETWEEN * 7,
        ],
        "keyboard": [bytes([1, 42, 1, 1, 39, 1, 1, 42, 0, 4, 4, 9, 1, 31, 1, 1, 31, 2, 0, 0, 0, 1, 28, 1])],
        "pod": ["\n".join(said).encode(), b"event 1 off 04\n" + b"".join(map(protocol.line, said)) + b"bye"],
        "nfc": [BETWEEN.join(polls), BETWEEN.join([polls[1], b"".join(map(pn532.frame, polls))])],
    }


def mutated(data, others, chance):
    """With a few words or marks dropped, repeated, or swapped for awkward ones or another seed's."""
    tokens = _TOKEN.findall(data) or [b""]
    for _ in range(chance.choice([1, 1, 2, 4])):
        at, other = chance.randrange(len(tokens)), chance.choice(others)
        borrowed = _TOKEN.findall(other, start := chance.randrange(len(other)), start + 60)
        tokens[at] = chance.choice(
            [
                b"",
                tokens[at] * chance.choice([2, 40]),
                chance.choice(AWKWARD),
                tokens[at] + chance.choice(AWKWARD),
                tokens[at][:-1] + chance.randbytes(1),
                chance.choice(borrowed),
                b"".join(borrowed[1 : chance.randrange(2, 12)]),
            ]
        )
    whole = b"".join(tokens)
    return whole[: chance.randrange(len(whole) + 1)] if chance.random() < 0.05 else whole

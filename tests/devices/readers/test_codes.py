import random

import pytest

from companion.devices.readers.codes import Codes
from companion.devices.readers.resting import Resting
from companion.games.engine.text import CONTROL
from companion.inputs.reads import LONGEST_CODE

GM65 = bytes.fromhex("02 00 00 01 00 33 31")
LULL = [b""]
PAUSE = LULL * 5
CARDS = {"7", "Éclair", "Dune Tyrant", *(f"S{number}" for number in range(1, 13))}


def cutter_of_cards():
    return Codes(lambda code: code.upper() in CARDS or code in CARDS)


def codes(*pieces, cutter=None):
    cutter = cutter or cutter_of_cards()
    return [code for piece in [*pieces, *PAUSE] for code in cutter.feed(piece)]


def at_the_wrong_baud(data, ratio):
    """What a UART that runs `ratio` times as fast as the sender makes of it."""
    bits = [bit for byte in data for bit in (0, *(byte >> at & 1 for at in range(8)), 1)] + [1] * 200
    heard, edge = bytearray(), 0
    while edge < len(data) * 10:
        heard.append(sum(bits[int(edge + (at + 1.5) / ratio)] << at for at in range(8)))
        stop = int(edge + 9.5 / ratio)
        edge = next((at for at in range(stop + 1, len(bits)) if bits[at - 1] > bits[at]), len(bits))
    return bytes(heard)


@pytest.mark.parametrize(
    "end",
    [*([end] for end in (b"\r", b"\n", b"\r\n", b"\t", b"\3", b"\3\r\n", b"\r\3", b"\0", b"\4")), PAUSE],
    ids=repr,
)
@pytest.mark.parametrize("start", [b"", b"]Q1", b"]C0", GM65, GM65 * 2 + b"]Q1", b"\0", b"\2"], ids=repr)
def test_a_code_is_the_same_however_it_is_wrapped_or_cut(start, end):
    assert codes(start + b"0031S6", *end, start + b"S7", *end) == ["0031S6", "S7"]
    assert codes(*(bytes([byte]) for byte in start + b"0031S6"), *end) == ["0031S6"]


def test_a_line_may_come_in_slow_pieces():
    assert codes(b"Dune ", *LULL * 3, b"Tyr", *LULL * 3, b"ant\n", *PAUSE) == ["Dune Tyrant"]
    assert codes(b"NEW-", *LULL, b"S5\n") == ["NEW-S5"]
    assert codes(b"12", *LULL, b"12\n") == ["1212"]
    assert codes(b"\xc3", *LULL, b"\x89clair\n") == ["Éclair"]


def test_an_unterminated_code_every_100_ms_is_not_run_together():
    assert set(codes(*[b"S6", *LULL] * 301, *PAUSE)) == {"S6"}


@pytest.mark.parametrize("noise", [GM65, b"\xff\xfe", b"S\x016", b"x", b"]Q1", b"A" * 257], ids=repr)
def test_noise_is_dropped_whole(noise):
    assert codes(noise, *PAUSE, b"S6\n") == ["S6"]


def test_a_card_counts_at_once_and_only_once():
    cutter = cutter_of_cards()
    assert cutter.feed(bytes.fromhex("02 53 35 03")) == ["S5"]
    assert codes(b"\r\n\0\0\0", cutter=cutter) == []
    assert not cutter.only_noise


@pytest.mark.parametrize("end", [bytes([byte]) for byte in [*range(32), 127]], ids=repr)
def test_any_control_byte_ends_a_code(end):
    assert codes(b"S5" + end, *LULL, b"7" + end, *LULL, b"ZX81" + end) == ["S5", "7", "ZX81"]


@pytest.mark.parametrize(
    "stray",
    [
        b"x\r",
        b"\2x\3",
        b"x\0",
        b"7",
        b"fx",
        b"f~\r",
        b"LK\r",
        b"ab\0",
        b"\xfe\r7\r",
        b"\x80\nab\n",
        b"ab\r\x98",
        b"\xf8\0S5\0",
    ],
    ids=repr,
)
def test_stray_letters_are_no_code(stray):
    assert codes(stray) == []


@pytest.mark.parametrize(
    "cut", [b"S1\x012\r", b"Dune\0Tyrant\r", b"0104012345678901\x1d10ABC123\r"], ids=repr
)
def test_a_control_byte_inside_a_code_does_not_make_two(cut):
    assert codes(cut) == []


def test_a_code_may_follow_noise():
    assert codes(b"x", *LULL, b"S5\r") == ["S5"]
    assert codes(b"x\2S5\3") == ["S5"]
    assert codes(b"\xf8x\0", *LULL, b"S5\0") == ["S5"]
    assert codes(b"\xf8x\rNOBODYS-1\r") == ["NOBODYS-1"]
    assert codes(b"\xf8x", *PAUSE, b"Z9\r") == ["Z9"]


@pytest.mark.parametrize("ratio", [1 / 12, 1 / 6, 1 / 4, 1 / 2, 2, 4, 12])
def test_a_scanner_at_the_wrong_baud_gives_no_code_and_is_noticed(ratio):
    chance, cutter = random.Random(1), cutter_of_cards()
    for _ in range(200):
        sent = bytes(chance.choices(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", k=chance.randrange(2, 15)))
        assert codes(at_the_wrong_baud(sent + b"\r", ratio), cutter=cutter) == []
    assert cutter.only_noise
    assert codes(at_the_wrong_baud(b"S5\r", 1), cutter=cutter) == ["S5"]
    assert not cutter.only_noise


def test_a_glitch_at_power_up_is_no_fault():
    cutter = cutter_of_cards()
    assert codes(b"\0", *PAUSE, GM65, *PAUSE, b"\r\n" * 3, cutter=cutter) == []
    assert not cutter.only_noise


def test_the_end_of_an_endless_line_is_not_a_code():
    assert codes(b"A" * 300, b"S7\nS6\n") == ["S6"]


def test_any_bytes_are_cut_in_bounded_space():
    chance, cutter = random.Random(6), Codes()
    for _ in range(5000):
        piece = chance.choice(
            [b"", GM65, b"A" * chance.randrange(400), chance.randbytes(chance.randrange(9))]
        )
        assert all(not CONTROL.search(code) and 0 < len(code) <= LONGEST_CODE for code in cutter.feed(piece))
        assert len(cutter._burst) + len(cutter._last_part) < 10_000


@pytest.mark.parametrize(
    ("read_at", "left_over"), [([8, 9], True), ([9], False), ([1, 2], False)], ids=["resting", "once", "gone"]
)
def test_only_a_card_that_was_resting_is_left_over_from_an_unplug(read_at, left_over):
    resting = Resting(1.5)
    assert not any(resting.is_left_over("S6", at) for at in read_at)
    resting.unplugged(9.5)
    resting.plugged_in(60)
    assert [resting.is_left_over("S6", at) for at in (62, 63, 65)] == [left_over, left_over, False]

import random

import pytest

from companion.devices.readers.codes import Codes
from companion.devices.readers.resting import Resting
from companion.panel.reads import LONGEST_CODE

GM65 = bytes.fromhex("02 00 00 01 00 33 31")
LULL = [b""]
PAUSE = LULL * 5


def codes(*pieces):
    cutter = Codes()
    return [code for piece in pieces for code in cutter.feed(piece)]


@pytest.mark.parametrize("end", [[b"\r"], [b"\n"], [b"\r\n"], [b"\t"], PAUSE], ids=repr)
@pytest.mark.parametrize("start", [b"", b"]Q1", b"]C0", GM65, GM65 * 2 + b"]Q1", b"\0"], ids=repr)
def test_a_code_is_the_same_however_it_is_wrapped_or_cut(start, end):
    assert codes(start + b"0031S6", *end, start + b"S7", *end) == ["0031S6", "S7"]
    assert codes(*(bytes([byte]) for byte in start + b"0031S6"), *end) == ["0031S6"]


def test_a_line_may_come_in_slow_pieces():
    assert codes(b"Dune ", *LULL * 3, b"Tyr", *LULL * 3, b"ant\n", *PAUSE) == ["Dune Tyrant"]
    assert codes(b"12", *LULL, b"12\n") == ["1212"]
    assert codes(b"\xc3", *LULL, b"\x89clair\n") == ["Éclair"]


def test_an_unterminated_code_every_100_ms_is_not_run_together():
    assert set(codes(*[b"S6", *LULL] * 301, *PAUSE)) == {"S6"}


@pytest.mark.parametrize("noise", [GM65, b"\xff\xfe", b"S\x016", b"x", b"]Q1", b"A" * 257], ids=repr)
def test_noise_is_dropped_whole(noise):
    assert codes(noise, *PAUSE, b"S6\n") == ["S6"]


def test_the_end_of_an_endless_line_is_not_a_code():
    assert codes(b"A" * 300, b"S7\nS6\n") == ["S6"]


def test_any_bytes_are_cut_in_bounded_space():
    chance, cutter = random.Random(6), Codes()
    for _ in range(5000):
        piece = chance.choice(
            [b"", GM65, b"A" * chance.randrange(400), chance.randbytes(chance.randrange(9))]
        )
        assert all(code.isprintable() and 0 < len(code) <= LONGEST_CODE for code in cutter.feed(piece))
        assert len(cutter._rest) < 2 * LONGEST_CODE


@pytest.mark.parametrize(
    ("read_at", "left_over"), [([8, 9], True), ([9], False), ([1, 2], False)], ids=["resting", "once", "gone"]
)
def test_only_a_card_that_was_resting_is_left_over_from_an_unplug(read_at, left_over):
    resting = Resting()
    assert not any(resting.is_left_over("S6", at) for at in read_at)
    resting.unplugged(9.5)
    resting.plugged_in(60)
    assert [resting.is_left_over("S6", at) for at in (62, 63, 65)] == [left_over, left_over, False]

import pytest

from companion.devices.readers.seating import Seating

SEATS = ["p1", "p2"]


def test_the_first_format_stays_readable(tmp_path):
    (tmp_path / "pods.json").write_text('{"version": 1, "seats": {"p2": "aa"}}')
    seating = Seating(tmp_path, SEATS)
    assert (seating.seat_of("aa"), seating.seat_of("bb")) == ("p2", None)


def test_a_seat_that_never_had_a_pod_goes_before_one_whose_pod_is_away(tmp_path):
    seating = Seating(tmp_path, SEATS)
    seating.remember("p1", "aa")
    assert seating.free_seat(set()) == "p2"
    seating.remember("p2", "bb")
    assert [seating.free_seat(present) for present in ({"aa"}, {"bb"}, {"aa", "bb"})] == ["p2", "p1", None]


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"[]", b"{}", b'{"version": 1, "seats": {"p9": 1}}'])
def test_a_damaged_file_is_started_afresh(tmp_path, damage):
    (tmp_path / "pods.json").write_bytes(damage)
    Seating(tmp_path, SEATS).remember("p1", "aa")
    assert Seating(tmp_path, SEATS).pods == {"p1": "aa"}


def test_a_newer_versions_file_is_left_untouched(tmp_path):
    (tmp_path / "pods.json").write_text('{"version": 2}')
    seating = Seating(tmp_path, SEATS)
    seating.remember("p1", "aa")
    assert (seating.seat_of("aa"), (tmp_path / "pods.json").read_text()) == ("p1", '{"version": 2}')


def test_a_disk_that_takes_nothing_still_seats_the_pod(tmp_path, caplog):
    seating = Seating(tmp_path / "gone", SEATS)
    seating.remember("p1", "aa")
    assert seating.seat_of("aa") == "p1"
    assert "can't be saved" in caplog.text

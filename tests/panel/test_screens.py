"""What the displays show, and how that changes with time."""

import pytest
from PIL import Image

from companion.panel.screens import drawing, font
from companion.panel.screens.scene import Join
from tests.panel.gallery import BARRENIA, REFERENCES, SCENES, TURN_3, strip
from tests.support.rig import INVITATION, Rig


@pytest.mark.parametrize("name", SCENES)
def test_each_screen_matches_its_reference_picture(name):
    with Image.open(REFERENCES / f"{name}.png") as reference:
        assert strip(name).tobytes() == reference.tobytes()


@pytest.mark.parametrize(
    ("with_code", "link"), [(True, INVITATION.link), (False, "http://192.168.1.23:8080/#")]
)
def test_the_qr_code_can_be_read(with_code, link):
    zxingcpp = pytest.importorskip("zxingcpp")
    picture = drawing.draw(Rig().scene, "p1", with_code=with_code).convert("L").resize((512, 256), 0)
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [link]


def test_long_news_is_paged_so_that_none_is_lost():
    rig = Rig(*TURN_3).scan("p1", "S4").scan("p2", "S2")
    first, second, third = rig.said, rig.wait(2.6).said, rig.wait(2.6).said
    assert "3500 > 2000" in first
    assert "Bo takes 1" in second
    assert third == first


def test_an_idle_table_invites_then_dims_then_blanks_and_a_press_still_counts():
    rig = Rig(BARRENIA)
    assert rig.wait(599).scene.overlay is None
    assert isinstance(rig.wait(2).scene.overlay, Join)
    assert [rig.wait(seconds).scene.light for seconds in (0, 120, 480)] == ["bright", "dim", "off"]
    assert rig.director.deadline == float("inf")
    scene = rig.press("p1_minus").scene
    assert (scene.light, scene.overlay, rig.state["p1"]["life"]) == ("bright", None, 9)


def test_on_an_idle_table_the_other_buttons_only_bring_the_match_back():
    rig = Rig(BARRENIA).wait(700).press("end")
    assert (rig.scene.overlay, rig.state["turn"]) == (None, 1)


def test_a_fault_is_told_once_and_marked_until_it_is_mended():
    rig = Rig(BARRENIA)
    rig.table.faults.report("Reader P1", "unplugged")
    assert "Reader P1: unplugged" in rig.said
    assert "Reader" not in rig.press("next").said
    assert rig.scene.trouble
    rig.table.faults.clear("Reader P1")
    assert not rig.scene.trouble


def test_accented_names_lose_only_their_accents():
    assert font.lettering("Éclair’s").tobytes() == font.lettering("Eclair's").tobytes()


@pytest.mark.parametrize("number", [0, 99, 100, 12345, 1_000_000])
def test_any_number_fits(number):
    assert font.figure(number, 29).width <= 29
    assert font.figure(number, 48, large=True).width <= 48

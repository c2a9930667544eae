"""The mats, the large codes and the stickers, as a reader finds them on the printed page."""

import json
import math

import pypdfium2
import pytest
import zxingcpp

from companion.cli import main
from companion.library import mats
from companion.library.printing.mat_pages import TILES
from tests.support.service import SCENARIOS

DOTS = 5  # to a mm


def printed(tmp_path, *arguments):
    """Each page's size, and its codes with their centres and sides, in mm."""
    assert (
        main(["print", *map(str, arguments), "-o", str(tmp_path / "out.pdf"), "--data", str(tmp_path)]) == 0
    )
    pages = []
    for page in pypdfium2.PdfDocument(tmp_path / "out.pdf"):
        picture, found = page.render(DOTS * 25.4 / 72, grayscale=True).to_pil(), {}
        for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode):
            one, other = code.position.top_left, code.position.bottom_right
            found[code.text] = (
                (one.x + other.x) / 2 / DOTS,
                (one.y + other.y) / 2 / DOTS,
                (other.x - one.x) / DOTS,
            )
        pages.append(([round(side * 25.4 / 72) for side in page.get_size()], found))
    return pages


@pytest.mark.parametrize("game", mats.PLACES)
def test_a_poster_is_one_a2_page_with_its_marks_in_place(tmp_path, game):
    ((size, found),) = printed(tmp_path, "--mat", game, "--paper", "poster")
    assert size == [594, 420]
    assert [found[mats.mark_code(game, mark)][:2] for mark in range(8)] == [
        pytest.approx(each, abs=0.3) for each in mats.MARKS
    ]


@pytest.mark.parametrize(("paper", "size"), [("a4", [210, 297]), ("letter", [216, 279])])
def test_tiles_fit_a_home_printer_and_join_into_the_poster(tmp_path, paper, size):
    pages, marks = printed(tmp_path, "--mat", "kaiju", "--paper", paper), {}
    for (page, found), tile in zip(pages, TILES, strict=True):
        left, top = (page[0] - tile.width) / 2, (page[1] - tile.height) / 2
        assert (page, min(left, top) > 6.35) == (size, True)
        marks |= {code: (x - left + tile.x, y - top + tile.y) for code, (x, y, _) in found.items()}
    assert marks == {
        mats.mark_code("kaiju", mark): pytest.approx(at, abs=0.5) for mark, at in enumerate(mats.MARKS)
    }


@pytest.mark.parametrize("sheet", ["barrenia.csv", "kaiju.csv"])
def test_camera_cards_and_stickers_have_the_usual_codes_at_26_mm(tmp_path, sheet):
    usual, large = (printed(tmp_path, SCENARIOS / sheet, *more) for more in ([], ["--camera"]))
    assert [set(found) for _, found in large] == [set(found) for _, found in usual]
    corner = (210 - 3 * 63) / 2, (297 - 3 * 88) / 2
    first = min(large[0][1].values(), key=lambda code: code[0] + code[1])
    assert (
        math.dist(first[:2], [corner[0] + 31.5 + mats.CODE_OFFSET[0], corner[1] + 44 + mats.CODE_OFFSET[1]])
        < 0.3
    )
    ((_, stickers),) = printed(tmp_path, SCENARIOS / sheet, "--camera", "--labels")
    assert set(stickers) == {code for _, found in usual for code in found}
    assert min(side for found in (stickers, large[0][1]) for *_, side in found.values()) > 26


@pytest.mark.parametrize(
    "deck", ["Alantical Islands", "Hive Union", "Steampunk Industry", "Moonveil", "Tarback"]
)
def test_example_cards_lose_no_text_to_the_large_code(tmp_path, capsys, deck):
    assert (
        main(["print", "--deck", deck, "--camera", "-o", str(tmp_path / "a.pdf"), "--data", str(tmp_path)])
        == 0
    )
    assert capsys.readouterr().err == ""


def test_places_never_move(capsys):
    assert main(["camera", "mat", "barrenia"]) == 0
    places = {
        tuple(each.values())[:3]: (each["x"], each["y"])
        for each in json.loads(capsys.readouterr().out)["places"]
    }
    assert len(places) == 24
    assert [places[seat, "soldier", 1] for seat in ("p1", "p2")] == [(153, 272), (153, 148)]
    assert [places["p1", *each] for each in (("rear", 4), ("pay", None), ("grave", None))] == [
        (441, 368),
        (521, 272),
        (73, 272),
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--paper", "poster"], "is for a mat"),
        (["--mat", "kaiju", "--backs"], "without --backs"),
        (["--deck", "Tarback", "--camera", "--code128"], "not barcodes"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, capsys, arguments, words):
    assert main(["print", *arguments, "-o", str(tmp_path / "a.pdf"), "--data", str(tmp_path)]) == 2
    assert words in capsys.readouterr().err

"""The PDFs, judged as a printer and a scanner would see them."""

from io import BytesIO
from itertools import groupby, pairwise

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import ImageChops, ImageOps, ImageStat

from companion.games.barrenia.cards import TERRITORIES
from companion.games.engine.cards import Card
from companion.games.kaiju.cards import Cost
from companion.library.codes import printed_code
from companion.library.print_order import Layout
from companion.library.printing import write_pdf
from tests.library.card_picture import STARTERS, cut_out, printed, raster, wanted, words

MM = 72 / 25.4
SOLDIER = STARTERS["EX-S05"].card
ATTACK = STARTERS["EX-V04"].card
ONE_OF_EACH_LOOK = list({(e.game, e.card.kind, e.card.colour): e for e in STARTERS.values()}.values())
MODES = {
    "colour": {},
    "ink-saving": {"ink_saving": True},
    "qr-labels": {"labels": True},
    "barcode-labels": {"labels": True, "barcode": True},
}
every_mode = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)


def alone(card, game="barrenia", **layout):
    pdf, warnings = printed([(game, card, 1)], **layout)
    return words(pdf), warnings


def inked(picture):
    return ImageOps.invert(picture.convert("L")).point(lambda level: 255 * (level > 20))


def marks(strip):
    """The middle of each dark run along a strip one pixel thick, in pixels."""
    runs = [list(run) for dark, run in groupby(enumerate(inked(strip).tobytes()), lambda at: at[1]) if dark]
    return [(run[0][0] + run[-1][0] + 1) / 2 for run in runs]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_cut_marks_measure_63_by_88_on_the_right_paper(paper, size):
    pdf, _ = printed([("barrenia", SOLDIER, 10)], paper=paper)
    assert [side / MM for page in pdf for side in page.get_size()] == pytest.approx(size * 2, abs=0.01)
    page = raster(pdf[0], 10)
    above, beside = round((size[1] - 264) * 5) - 7, round((size[0] - 189) * 5) - 7
    across = marks(page.crop((0, above, page.width, above + 1)))
    down = marks(page.crop((beside, 0, beside + 1, page.height)))
    assert [(b - a) / 10 for a, b in pairwise(across)] == pytest.approx([63] * 3, abs=0.15)
    assert [(b - a) / 10 for a, b in pairwise(down)] == pytest.approx([88] * 3, abs=0.15)


@pytest.mark.parametrize(
    ("paper", "mode", "count"),
    [
        ("a4", "colour", 9),
        ("a4", "qr-labels", 52),
        ("a4", "barcode-labels", 45),
        ("letter", "colour", 9),
        ("letter", "qr-labels", 48),
        ("letter", "barcode-labels", 42),
    ],
)
def test_a_full_page_keeps_a_quarter_inch_from_its_edges(paper, mode, count):
    pdf, _ = printed([("barrenia", SOLDIER, count + 1)], paper=paper, **MODES[mode])
    assert [page.get_textpage().get_text_range().count("Copy") for page in pdf] == [count, 1]
    page = raster(pdf[0], 4)
    left, top, right, bottom = inked(page).getbbox()
    assert min(left, top, page.width - right, page.height - bottom) >= 6.35 * 4 - 1


@every_mode
def test_every_copy_scans_as_itself(mode):
    cards = [(e.game, e.card, 1 + 2 * (e.card.kind == "kaiju")) for e in ONE_OF_EACH_LOOK]
    pdf, warnings = printed(cards, **mode)
    dpi = 300 if mode.get("barcode") else 150
    found = [code for page in pdf for code in zxingcpp.read_barcodes(raster(page, dpi / 25.4))]
    expected = [printed_code(game, card.id, n + 1) for game, card, copies in cards for n in range(copies)]
    assert sorted(code.text for code in found) == sorted(expected)
    kind = zxingcpp.BarcodeFormat.Code128 if mode.get("barcode") else zxingcpp.BarcodeFormat.QRCode
    assert {code.format for code in found} == {kind}
    assert not warnings


@pytest.mark.parametrize("mode", ["colour", "ink-saving", "qr-labels"])
def test_a_qr_code_is_14_mm_with_four_white_modules_round_it_however_full_the_card(mode):
    pdf, _ = printed([("barrenia", replace(SOLDIER, name="W" * 80, effect="gypsy " * 900), 1)], **MODES[mode])
    page = raster(pdf[0], 10)
    (code,) = zxingcpp.read_barcodes(page)
    start, end = code.position.top_left, code.position.bottom_right
    assert min(end.x - start.x, end.y - start.y) >= 140
    quiet = int(4 * (end.x - start.x) / 21) - 1
    page.paste("white", (start.x - 2, start.y - 2, end.x + 2, end.y + 2))
    assert not inked(page.crop((start.x - quiet, start.y - quiet, end.x + quiet, end.y + quiet))).getbbox()


def test_every_starter_card_prints_in_full():
    pdf, warnings = printed([(entry.game, entry.card, 1) for entry in STARTERS.values()])
    text = words(pdf)
    assert not warnings
    assert text.count("EXAMPLE") == len(STARTERS)
    for entry in STARTERS.values():
        assert entry.card.name in text
        assert " ".join(entry.card.effect.split()) in text


@every_mode
def test_only_examples_are_marked_as_examples(mode):
    assert "example" in alone(SOLDIER, **mode)[0].lower()
    assert "example" not in alone(replace(SOLDIER, example=False), **mode)[0].lower()


@pytest.mark.parametrize(
    ("card_id", "changes", "shown"),
    [
        ("EX-S05", {}, ["3 Slag Brawler COST", "FURY 3500", "Robot · Steampunk Industry"]),
        ("EX-D10", {}, ["TIMING Fast", "DURATION Linger 1"]),
        ("EX-T01", {"belly": 31, "grit": 2}, ["BELLY 31", "GRIT 2", "TOUGH 1", "BRUTE 1"]),
        ("EX-K02", {}, ["TOXIC ENERGY"]),
        ("EX-V04", {"use": Cost(9, {"Oil": 7})}, ["Meltdown 8", "LEARN 1", "USE 7 Oil + 2"]),
        ("EX-K07", {"chance": 0.25}, ["REFLEX", "CHANCE 25%"]),
        ("EX-K07", {"chance": None}, ["CHANCE 50%"]),
    ],
)
def test_each_kind_shows_its_figures(card_id, changes, shown):
    entry = STARTERS[card_id]
    text, _ = alone(replace(entry.card, **changes), entry.game)
    assert [figure for figure in shown if figure not in text] == []


def test_every_territory_has_its_own_symbol():
    ids = [next(e.card.id for e in STARTERS.values() if name in e.card.facts) for name in TERRITORIES]
    badges = [inked(cut_out(each, 4, ink_saving=True).crop((202, 16, 234, 48))) for each in ids]
    for number, badge in enumerate(badges):
        assert all(
            ImageStat.Stat(ImageChops.difference(badge, other)).mean[0] > 25 for other in badges[:number]
        )


def test_ink_saving_takes_under_a_third_of_the_ink():
    def ink(**layout):
        return 255 - ImageStat.Stat(cut_out("EX-T01", 2, **layout).convert("L")).mean[0]

    assert ink(ink_saving=True) < ink() / 3


@pytest.mark.parametrize(
    "name", ["Éclair Łódź Őrs", "Nguyễn Ştefan", "Ωμέγα Жук Їжак", "<b>Bold</b> &amp;", r"(a) \) Tj %s {0}"]
)
@pytest.mark.parametrize("labels", [False, True])
def test_names_and_effects_print_as_typed(name, labels):
    text, warnings = alone(replace(SOLDIER, name=name, effect=f"Always: {name}"), labels=labels)
    assert text.count(name) == (1 if labels else 2)
    assert not warnings


def test_an_accent_typed_apart_joins_its_letter():
    assert "Éclair" in alone(replace(SOLDIER, name="E\u0301cl\u00adair"))[0]


def test_characters_that_cannot_print_are_named_once_for_their_own_card():
    odd = replace(SOLDIER, id="odd", name="Ryū 龍", effect="龍 🔥 אב")
    pdf, warnings = printed([("barrenia", odd, 3), ("barrenia", SOLDIER, 1)])
    assert warnings == ["Ryū 龍: the font can't print 龍 🔥 א ב, so “?” stands in"]
    assert "Ryū ?" in words(pdf)


def test_a_long_effect_shrinks_and_keeps_every_word():
    effect = "\n".join(f"When played: {'gain some energy and then ' * 5}draw {n}" for n in range(5))
    text, warnings = alone(replace(SOLDIER, effect=effect))
    assert " ".join(effect.split()) in text
    assert not warnings


@pytest.mark.parametrize(
    "effect", ["word " * 20_000, "W" * 2000, "line\n" * 100], ids=["words", "word", "lines"]
)
def test_an_effect_that_cannot_fit_says_so(effect):
    text, warnings = alone(replace(SOLDIER, effect=effect))
    assert warnings == ["Slag Brawler: its effect is too long even at 5 pt, so the end is left off"]
    assert "…" in text


@pytest.mark.parametrize(
    ("game", "card"),
    [
        ("barrenia", replace(SOLDIER, cost=1_000_000, fury=1_000_000)),
        ("kaiju", replace(ATTACK, damage=1_000_000, use=Cost(9999, {"Spiritual": 999, "Nuclear": 999}))),
        ("kaiju", replace(STARTERS["EX-T01"].card, belly=1_000_000)),
        ("chess", Card(id="", name="", kind="piece " * 30)),
    ],
)
def test_overlong_text_stays_inside_its_card_and_off_other_text(game, card):
    card = replace(card, id="i" * 80, name="W" * 80, species="Beast, " * 40, effect="Always: go on. " * 300)
    pdf, _ = printed([(game, card, 1)])
    text = pdf[0].get_textpage()
    boxes = [text.get_charbox(n) for n in range(text.count_chars()) if text.get_text_range(n, 1).strip()]
    boxes = [
        (left / MM - 10.5, 280.5 - top / MM, right / MM - 10.5, 280.5 - low / MM)
        for left, low, right, top in boxes
    ]
    boxes = [box for box in boxes if not -4.2 < box[0] < -1]  # the ruler's caption
    assert len(boxes) > 500
    assert all(left > 3 and top > 2.5 and right < 60 and low < 85 for left, top, right, low in boxes)
    middles = [((left + right) / 2, (top + low) / 2) for left, top, right, low in boxes]
    assert all(sum(a < x < c and b < y < d for x, y in middles) == 1 for a, b, c, d in boxes[::7])


def test_a_game_without_a_face_gets_a_plain_one():
    pdf, warnings = printed([("chess", Card(id="n", name="Knight", kind="piece", effect="Jumps."), 1)])
    assert {"Knight", "PIECE", "Jumps."} <= set(words(pdf).split())
    assert [code.text for code in zxingcpp.read_barcodes(raster(pdf[0], 6))] == [
        printed_code("chess", "n", 1)
    ]
    assert not warnings


def test_progress_counts_copies_and_a_further_copy_costs_under_a_kilobyte():
    def size(copies, progress):
        out = BytesIO()
        write_pdf(out, wanted([("barrenia", SOLDIER, copies), ("kaiju", ATTACK, 1)]), Layout(), progress)
        return out.tell()

    heard = []
    assert size(91, lambda *news: heard.append(news)) - size(1, lambda *news: None) < 90 * 1000
    assert heard == [(done, 92) for done in range(93)]

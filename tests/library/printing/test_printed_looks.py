"""Art, backs, bleed and pictures of cards, judged by their pixels."""

import io
import random
import re
import zipfile
from itertools import combinations

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageOps, ImageStat

from companion.library.codes import printed_code
from companion.library.print_order import Layout
from companion.library.printing import pdf, write_card_pngs, write_deck_sheets
from tests.library.card_picture import STARTERS, printed, raster, wanted, words
from tests.support.pictures import CYAN, MAGENTA, named, picture

SOLDIER, REAR, ATTACK = (STARTERS[each].card for each in ("EX-S05", "EX-S10", "EX-V04"))
ART = picture(MAGENTA, kind="JPEG")


def pictures(write, cards, **layout):
    out = io.BytesIO()
    assert write(out, wanted(cards), Layout(**layout), lambda *_: None) == []
    with zipfile.ZipFile(out) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return {
        name: Image.open(io.BytesIO(each)) if ".png" in name else each.decode()
        for name, each in files.items()
    }


def apart(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) / 3


def part(face, *millimetres):
    return face.crop([round(each * face.width / 63) for each in millimetres])


def test_art_is_printed_upright_and_undistorted():
    art, file = Image.new("RGB", (600, 600), MAGENTA), io.BytesIO()
    art.paste(CYAN, (0, 0, 300, 300))
    art.save(file, "JPEG")
    face = pictures(write_card_pngs, [("barrenia", replace(SOLDIER, effect=""), 1, file.getvalue())])
    face = face["barrenia-slag-brawler.png"]
    # The picture is 55.6 mm wide, and loses 3.3 mm at its top.
    corners = [part(face, x, y, x + 1, y + 1).getpixel((0, 0)) for y in (36.5, 40) for x in (30, 33)]
    assert list(map(named, corners)) == [CYAN, MAGENTA, MAGENTA, MAGENTA]


@pytest.mark.parametrize(("game", "card"), [("barrenia", SOLDIER), ("kaiju", ATTACK)])
@pytest.mark.parametrize("ink_saving", [False, True])
def test_flavour_rarity_and_artist_are_printed_and_the_code_still_scans(game, card, ink_saving):
    texts = {"flavour": "“Ça brûle.”\n— Жук", "rarity": "Super Rare", "artist": "Łucja Nowak"}
    document, warnings = printed([(game, replace(card, **texts), 1, ART)], ink_saving=ink_saving)
    assert all(" ".join(text.split()) in words(document) for text in [*texts.values(), card.effect])
    assert [code.text for code in zxingcpp.read_barcodes(raster(document[0], 6))] == [
        printed_code(game, card.id, 1)
    ]
    assert not warnings


@pytest.mark.parametrize("field", ["flavour", "rarity", "artist"])
def test_a_character_that_cannot_print_is_named_in_any_field(field):
    warnings = printed([("barrenia", replace(SOLDIER, **{field: "Ah 🩷"}), 1)])[1]
    assert [each.partition(", so")[0] for each in warnings] in (
        [f"Slag Brawler: the font can't print {shown}"] for shown in ("🩷", "U+1FA77")
    )


@pytest.mark.parametrize(
    ("changes", "losses"),
    [
        ({"flavour": "Long ago. " * 200}, ["flavour text is too long"]),
        (
            {"effect": "word " * 200, "flavour": "Hush."},
            ["no room for its picture", "no room for its flavour"],
        ),
        ({"artist": "Someone " * 20, "rarity": "Very " * 20}, ["artist is too long", "rarity is too long"]),
    ],
)
def test_the_effect_never_gives_way_and_what_does_is_told(changes, losses):
    card = replace(SOLDIER, **changes)
    document, warnings = printed([("barrenia", card, 1, ART)])
    assert " ".join(card.effect.split()) in words(document)
    assert all(loss in warning for loss, warning in zip(losses, warnings, strict=True))


def test_many_pictures_are_made_coarser_to_fit_one_pdf(monkeypatch):
    file = io.BytesIO()
    Image.frombytes("L", (700, 560), random.Random(1).randbytes(700 * 560)).convert("RGB").save(file, "JPEG")
    cards = [("barrenia", replace(SOLDIER, id=str(n)), 1, file.getvalue()) for n in range(3)]
    assert printed(cards)[1] == []
    monkeypatch.setattr(pdf, "MOST_PICTURE_BYTES", 60_000)
    assert "150 dpi" in printed(cards)[1][0]


@pytest.mark.parametrize(("game", "card"), [("barrenia", SOLDIER), ("barrenia", REAR), ("kaiju", ATTACK)])
def test_cards_with_no_art_have_pictures_of_their_own_that_an_edit_leaves_alone(game, card):
    cards = [replace(card, id=f"card {n}", effect="Go.") for n in range(6)]
    cards.append(replace(cards[0], name="Edited", effect="Stop."))
    faces = pictures(write_card_pngs, [(game, each, 1) for each in cards])
    *different, edited = [part(face, 5, 15, 58, 42) for face in faces.values()][:-1]
    assert min(apart(*pair) for pair in combinations(different, 2)) > 10
    assert apart(different[0], edited) == 0


def test_a_rears_head_is_unlike_a_soldiers_in_every_territory():
    """The head is all that shows in a fanned hand, and art doesn't cover it."""
    territories = {entry.card.territory for entry in STARTERS.values() if entry.game == "barrenia"}
    cards = [
        replace(SOLDIER, id=kind + each, kind=kind, territory=each)
        for each in territories
        for kind in ("soldier", "rear")
    ]
    faces = list(pictures(write_card_pngs, [("barrenia", each, 1) for each in cards]).values())[:-1]
    heads = [part(face, 0, 0, 63, 14) for face in faces]
    assert min(map(apart, heads[::2], heads[1::2])) > 45


@pytest.mark.parametrize(
    ("paper", "bleed", "each_page"),
    [("a4", False, 9), ("letter", False, 9), ("a4", True, 8), ("letter", True, 6)],
)
def test_each_back_lies_behind_its_own_card_and_the_same_way_up(paper, bleed, each_page):
    games = ["kaiju", "barrenia", "barrenia", "kaiju", *["barrenia"] * (each_page - 4), "kaiju"]
    cards = [
        (game, replace(ATTACK if game == "kaiju" else SOLDIER, id=str(n)), 1) for n, game in enumerate(games)
    ]
    document, _ = printed(cards, paper=paper, bleed=bleed, backs=True)
    models = pictures(write_card_pngs, cards[:2])
    game_of, seen = {printed_code(game, card.id, 1): game for game, card, _ in cards}, []
    assert len(document) == 4
    for number in (0, 2):
        front, back = raster(document[number], 6), raster(document[number + 1], 6)
        through = ImageOps.mirror(back)  # as seen against the light
        if bleed:
            front, through = (each.transpose(Image.Transpose.ROTATE_270) for each in (front, through))
        for code in zxingcpp.read_barcodes(front):
            left, top = code.position.top_left.x / 6 - 41.67, code.position.top_left.y / 6 - 66.67
            cut = ImageOps.mirror(
                through.crop([round(6 * each) for each in (left, top, left + 63, top + 88)])
            )
            model = models[f"back-{game_of[code.text]}.png"].resize(cut.size)
            nudged = [ImageChops.offset(model, *by) for by in ((3, 0), (-3, 0), (0, 3), (0, -3))]
            assert apart(cut, model) < min(10, *(apart(cut, each) for each in nudged))
            seen.append(code.text)
    assert sorted(seen) == sorted(game_of)


def test_shifting_moves_the_backs_alone():
    plain, shifted = (printed([("kaiju", ATTACK, 1)], backs=True, shift=by)[0] for by in ((0, 0), (-2, 1)))
    assert apart(raster(plain[0], 2), raster(shifted[0], 2)) == 0
    before, after = (ImageOps.invert(raster(each[1], 4)).getbbox() for each in (plain, shifted))
    assert (after[0] - before[0], after[1] - before[1]) == (-8, 4)


def test_bleed_is_3_mm_of_the_frames_colour_beyond_marks_63_by_88_apart():
    page = raster(printed([("barrenia", SOLDIER, 1)], bleed=True)[0][0], 10).convert("L")

    def dark(line):
        return [at / 10 for at, level in enumerate(line.tobytes()) if level < 200]

    colour, marks = dark(page.crop((100, 400, 2100, 401))), dark(page.crop((100, 80, 1050, 81)))
    assert [marks[0] - colour[0], marks[-1] - marks[0], colour[-1] - marks[-1]] == pytest.approx(
        [3, 88, 3], abs=0.2
    )
    colour, marks = dark(page.crop((125, 0, 126, 795))), dark(page.crop((100, 0, 101, 795)))
    assert [marks[0] - colour[0], marks[-1] - marks[0], colour[-1] - marks[-1]] == pytest.approx(
        [3, 63, 3], abs=0.2
    )


@pytest.mark.parametrize(("bleed", "size"), [(False, (744, 1039)), (True, (815, 1110))])
def test_each_card_has_a_png_with_a_plain_name_of_its_own(bleed, size):
    cards = [replace(SOLDIER, id=name, name=name) for name in ("../Ogre?", "OGRE!", "Żuk")]
    files = pictures(write_card_pngs, [("barrenia", card, 3) for card in cards], bleed=bleed)
    assert list(files) == [
        "barrenia-ogre.png",
        "barrenia-ogre-2.png",
        "barrenia-żuk.png",
        "back-barrenia.png",
    ]
    assert {face.size for face in files.values()} == {size}
    codes = [code.text for face in files.values() for code in zxingcpp.read_barcodes(face)]
    assert codes == [printed_code("barrenia", card.id, 1) for card in cards]


def test_deck_sheets_hold_every_copy_in_order_within_tabletop_simulators_limits():
    files = pictures(write_deck_sheets, [("barrenia", SOLDIER, 69), ("kaiju", ATTACK, 1)])
    told = re.findall(
        r"Face: (.+)\nBack: (.+)\nWidth: (\d+)\nHeight: (\d+)\nNumber: (\d+)", files["how-to-import.txt"]
    )
    assert [each[2:] for each in told] == [("10", "7", "69"), ("2", "2", "1")]
    for (face, back, *numbers), game, card in zip(
        told, ("barrenia", "kaiju"), (SOLDIER, ATTACK), strict=True
    ):
        sheet, (across, down, number) = files[face], map(int, numbers)
        assert max(sheet.size) <= 4096
        assert (sheet.width % across, sheet.height % down) == (0, 0)
        width, height = sheet.width // across, sheet.height // down
        places = [
            sheet.crop((x, y, x + width, y + height))
            for y in range(0, sheet.height, height)
            for x in range(0, sheet.width, width)
        ]
        codes = [code.text for place in places for code in zxingcpp.read_barcodes(place)]
        assert codes == [printed_code(game, card.id, copy + 1) for copy in range(number)]
        assert apart(places[-1], files[back].resize((width, height))) < 8


def test_seventy_copies_take_two_sheets():
    files = pictures(write_deck_sheets, [("barrenia", SOLDIER, 70)], ink_saving=True)
    assert re.findall(r"Number: (\d+)", files["how-to-import.txt"]) == ["35", "35"]

"""Drawn frames: what is read, what is never taken for a move, and what the set-up page says to mend."""

import cv2
import numpy as np
import pytest

from companion.camera.film.stage import Arm
from companion.camera.lying import Pose
from companion.camera.seeing import codes
from companion.camera.seeing.advice import advice
from companion.camera.seeing.frame import Frame
from companion.camera.seeing.outlines import in_frame, square
from companion.camera.seeing.overhead import Overhead
from companion.camera.seeing.records import Records
from companion.library import mats
from companion.library.codes import printed_code
from tests.camera.matches import SMALL, Match, cards
from tests.camera.players import played
from tests.camera.tabletop import SKINS, Card, Filmed

BARRENIA = cards().contents.cards["barrenia"]


def still(conditions, *lying):
    shots = []
    mat = Filmed("barrenia", BARRENIA, shots.append, conditions)
    for card, place, turn in lying:
        mat.put(Card("p1", BARRENIA[card], 1), mat.pose("p1", *place, turn=turn))
    mat.frame()
    return mat, Frame(shots[-1])


def test_arms_glare_knocks_and_cards_on_their_way_make_no_move():
    match = Match("new barrenia first=p1", filmed=SMALL)
    mat, paid = match.mat, match.lay("p1", "S5", "pay")
    soldier = match.lay("p1", "S1", "soldier", 2)
    assert match.made() == ["next", "p1 energize S5~2", "p1 play S1~2@2"]
    for skin, place in zip(SKINS, [("soldier", 3), ("rear", 1), ("soldier", 2), ("soldier", 4)], strict=True):
        mat.skins["p1"] = skin
        mat.carry(Card("p1", BARRENIA["S2"], 1), mat.pose("p1", *place), 2)
    mat.carry(Card("p2", BARRENIA["S2"], 1), mat.pose("p2", "pay"), 3)
    mat.reach("p2", soldier.pose.code, 1)
    mat.glare(paid.pose.code, 255, 45)
    mat.wait(2)
    mat.glare((0, 0), 0)
    mat.knock(25)
    assert (match.told(), match.made()) == ({}, [])
    match.lay("p2", "S2", "pay")
    assert match.made() == ["end", "next", "p2 energize S2~2"]
    assert match.camera.made_at - mat.let_go < 1


def test_a_deck_that_was_just_put_down_is_no_hand_but_an_arm_across_it_is():
    match = Match("new barrenia first=p1", filmed=SMALL._replace(dropped=0))
    mat, card = match.mat, Card("p1", BARRENIA["S5"], 1)
    back = mat.picture(card).copy()
    back[..., :3] = 90, 40, 30
    deck, pile = (back, Pose(521, 368, 3)), Pose(521, 272, 0)
    mat.put(card, pile)
    for _ in range(8):
        mat.frame([deck], [Arm((515, 345), (515, 800), SKINS[0])])
    assert match.made() == []
    for _ in range(5):
        mat.frame([deck])
    assert match.made() == ["next", "p1 energize S5~1"]


def test_a_card_under_glare_is_not_said_to_have_left():
    match = Match("new barrenia first=p1", "p1 scan S5", filmed=SMALL._replace(light=0.7))
    match.mat.glare(match.lay("p1", "S1", "soldier", 2).pose[:2], 255, 60)
    assert match.told() == {}


def test_a_turn_that_was_played_on_the_buttons_while_the_camera_was_lost_is_not_made_again():
    match = Match("new barrenia first=p1", filmed=SMALL)
    for line in ("p1 scan S5", "end", "p2 scan ?", "end", "p1 scan S2"):
        match.table.submit(line)
    match.camera.at += 60
    match.mat.put(Card("p2", BARRENIA["S3"], 1), match.mat.pose("p2", "pay"))
    match.mat.wait(2)
    assert match.made() == []
    match.lay("p2", "S1", "pay")
    assert match.state["turn"] == 4


def test_a_nudged_card_is_the_same_card_even_if_it_was_never_missed():
    records = Records("barrenia")
    first, second = (records.add("CODE", Pose(153, y, 0), 0) for y in (272, 276))
    assert (second.card.key, second.laid, len(records.present)) == (first.card.key, False, 1)


def test_a_still_mat_is_not_read_again(monkeypatch):
    match = Match("new barrenia first=p1", filmed=SMALL)
    match.lay("p1", "S5", "pay")
    monkeypatch.setattr(Frame, "grey", property(lambda _: pytest.fail("it was decoded in full")))
    match.mat.wait(8)
    assert len(match.camera.follower.papers) == 1


def test_most_frames_of_a_still_mat_are_not_decoded_and_the_shortest_gesture_is_not_lost(monkeypatch):
    match, decoded = Match("new barrenia first=p1", filmed=SMALL), []
    monkeypatch.setattr(cv2, "imdecode", lambda *given, real=cv2.imdecode: decoded.append(1) or real(*given))
    match.mat.wait(6)
    assert len(decoded) <= 11
    for turn, seat in enumerate(["p1", "p2", "p1"], 1):
        card = Card(seat, BARRENIA["S5"], turn)
        match.mat.wait(2 + turn / 5)
        match.mat.put(card, match.mat.pose(seat, "pay"))
        match.mat.wait(0.6)
        assert match.made()[-1] == f"{seat} energize S5~{turn}"


def test_codes_too_blurred_for_the_general_reader_are_recovered():
    lying = [
        ("S1", ("soldier", 1), 0),
        ("S2", ("soldier", 3), 45),
        ("S3", ("rear", 2), 90),
        ("S4", ("pay",), 180),
    ]
    mat, frame = still(SMALL._replace(blur=1.7, glare=0), *lying)
    for card in mat.cards:
        region = codes.Region.around(card.pose.code, 50)
        assert codes.on_mat(frame.grey, mat.stage.to_frame, region, 0) == []
        (read,) = codes.on_mat(frame.grey, mat.stage.to_frame, region, 1)
        assert read.text == printed_code("barrenia", card.face.id, 1)
        assert read.pose.near(card.pose)


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({}, None),
        ({"turn": 181, "slant": 0.2, "fill": 0.85}, None),
        ({"size": (1080, 1440), "turn": 90, "fill": 1.2, "blur": 0.7}, None),
        ({"fill": 0.62}, "too far"),
        ({"fill": 0.3}, "too far"),
        ({"light": 0.2, "glare": 0}, "too dark"),
        ({"blur": 2.2}, "blurred"),
        ({"blur": 6}, "blurred"),
        ({"fill": 1.15}, "out of view"),
        ({"fill": 1.7}, "high enough"),
    ],
)
def test_what_to_mend(conditions, words):
    _, frame = still(SMALL._replace(**conditions))
    overhead = Overhead()
    overhead.look(frame, 0)
    told = advice(frame, overhead.mat, found=overhead.mat.found)
    assert [words in each for each in told[:1]] == [True] if words else told == [], told
    assert words or overhead.mat.game == "barrenia"


@pytest.mark.parametrize(("covered", "words"), [(False, "blurred"), (True, "covered")])
def test_marks_that_show_but_cannot_be_read_are_not_said_to_be_hidden(covered, words):
    mat, frame = still(SMALL._replace(glare=0))
    picture = frame.reduced(1).copy()
    for mark in mats.MARKS:
        if mark[1] > mats.HEIGHT / 2:
            left, top, width, height = cv2.boundingRect(
                np.float32(in_frame(square(mark), mat.stage.to_frame))
            )
            part = picture[top : top + height, left : left + width]
            part[:] = 60 if covered else cv2.GaussianBlur(part, (0, 0), 3)
    overhead, frame = Overhead(), Frame(picture)
    assert overhead.look(frame, 0) is None
    assert [words in each for each in advice(frame, overhead.mat, found=False)] == [True]


def test_a_mirrored_picture_is_named():
    overhead, frame = Overhead(), Frame(cv2.flip(still(SMALL)[1].reduced(1), 1))
    assert overhead.look(frame, 0) is None
    assert "mirrored" in advice(frame, overhead.mat, found=False)[0]


def test_a_picture_of_something_else_has_no_mat():
    noise = cv2.blur(np.random.default_rng(0).integers(0, 255, (720, 1280, 3), np.uint8), (9, 9))
    overhead, frame = Overhead(), Frame(noise)
    assert overhead.look(frame, 0) is None
    assert advice(frame, overhead.mat, found=False) == [
        "no mat is in view; point the camera at it, from high enough to see its corners"
    ]


@pytest.mark.long
@pytest.mark.parametrize(("game", "number"), [("barrenia", 41), ("kaiju", 2)])
def test_a_filmed_match_is_followed(game, number):
    score = played(game, number, (1280, 720))
    assert (score.missed, score.invented) == ([], [])
    assert score.gestures > 20

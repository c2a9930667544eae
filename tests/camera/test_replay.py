"""`companion camera replay`, on a film that was made from the command line's own output."""

import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from companion import camera
from companion.cli import main
from tests.camera.plain_film import NOTATION, SHEET, film


@pytest.fixture(scope="module")
def jpegs(tmp_path_factory):
    return list(film(tmp_path_factory.mktemp("film")))


def saved(folder, jpegs):
    (folder / "frames").mkdir()
    for number, jpeg in enumerate(jpegs):
        (folder / f"frames/{number}.JPG").write_bytes(jpeg)
    return folder / "frames"


def replay(capsys, path, *more, start=NOTATION[0]):
    arguments = [
        "camera",
        "replay",
        path,
        "--start",
        start,
        "--cards",
        SHEET,
        "--data",
        path.parent / "data",
        *more,
    ]
    status = main(list(map(str, arguments)))
    return status, *capsys.readouterr()


def commands(output):
    return [json.loads(line)["command"] for line in output.splitlines()]


def test_it_prints_what_replay_prints_for_the_same_commands_and_stores_nothing(tmp_path, capsys, jpegs):
    frames = saved(tmp_path, jpegs)
    (frames / "notes.txt").write_text("")
    (frames / "20.JPG").write_bytes(b"not a picture")
    status, out, err = replay(capsys, frames, "--json")
    assert (status, commands(out)) == (0, NOTATION)
    assert "20.JPG is passed over" in err
    assert not (tmp_path / "data").exists()
    (tmp_path / "typed").write_text("\n".join(NOTATION))
    main(
        ["replay", str(tmp_path / "typed"), "--cards", str(SHEET), "--json", "--data", str(tmp_path / "data")]
    )
    typed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [{key: json.loads(line)[key] for key in typed[0]} for line in out.splitlines()] == typed


@pytest.mark.parametrize(("name", "codec", "times"), [("film.avi", "MJPG", 1), ("film.mp4", "mp4v", 2)])
def test_a_video_is_followed_at_its_own_rate(tmp_path, capsys, jpegs, name, codec, times):
    video = cv2.VideoWriter(str(tmp_path / name), cv2.VideoWriter.fourcc(*codec), 5 * times, (1280, 720))
    for jpeg in jpegs[:22]:
        for picture in [cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)] * times:
            video.write(picture)
    video.release()
    status, out, _ = replay(capsys, tmp_path / name, "--json")
    assert (status, commands(out)) == (0, NOTATION[:5])


def test_a_grey_shaking_flickering_film_with_no_hands(tmp_path, capsys):
    frames = saved(tmp_path, film(tmp_path, hold=3, arms=False, grey=True, shake=1, flicker=0.15))
    assert commands(replay(capsys, frames, "--json")[1]) == NOTATION


def test_a_film_may_begin_with_the_first_payment_made(tmp_path, capsys, jpegs):
    _, out, _ = replay(capsys, saved(tmp_path, jpegs[6:16]))
    assert "P1 plays Reef Corsair to zone 2 for 3 Energy" in out


def test_the_other_games_mat_is_named(tmp_path, capsys, jpegs):
    status, _, err = replay(
        capsys, saved(tmp_path, jpegs[:2]), start="new kaiju p1.deck=Tarback p2.deck=Moonveil"
    )
    assert (status, err) == (1, "The Kaiju mat was never seen: it shows the mat for barrenia.\n")


@pytest.mark.parametrize(
    ("name", "more", "words"),
    [
        ("none", [], "no such file or folder"),
        ("frames", [], "has no JPEG frames"),
        ("text.mp4", [], "isn't a video"),
        ("frames", ["--fps", "0"], "--fps takes"),
        ("frames", ["--fps", "nan"], "--fps takes"),
        ("frames", ["--start", "p1 dance"], "is refused"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, capsys, name, more, words):
    saved(tmp_path, [])
    (tmp_path / "text.mp4").write_text("hello")
    status, out, err = replay(capsys, tmp_path / name, *more)
    assert (status, out) == (2, "")
    assert words in err


def test_the_video_library_adds_nothing_to_the_message(tmp_path):
    (video := tmp_path / "text.mp4").write_text("hello")
    arguments = ["camera", "replay", video, "--start", NOTATION[0], "--data", tmp_path]
    env = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV")}
    ran = subprocess.run(
        [sys.executable, "-m", "companion", *arguments], capture_output=True, text=True, env=env, check=False
    )
    assert ran.stderr == f"companion: {video} isn't a video that can be read\n"


def test_without_the_extra_it_says_what_to_install(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(camera, "find_spec", lambda name: name != "cv2")
    assert "pip install '.[camera]'" in replay(capsys, tmp_path)[2]
    assert main(["serve", "--camera", "usb", "--host", "127.0.0.1", "--data", str(tmp_path)]) == 2
    assert "pip install '.[camera]'" in capsys.readouterr().err

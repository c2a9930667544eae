"""Where frames come from. No webcam or Pi camera is here, so stand-ins take the place of their libraries."""

import io
import sys
from contextlib import closing
from itertools import islice
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.camera import CameraError
from companion.camera.recordings import Pace
from companion.camera.seeing.frame import BadFrame, Frame
from companion.cli import main
from companion.devices.camera import sources
from tests.camera.phone import phone_camera


def jpeg(size=(64, 48), **options):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def widths(source, count=2):
    with closing(sources.opened(source, "720p")) as frames:
        return [frame.width for frame, _ in islice(frames, count)]


@pytest.mark.parametrize("piece", [1, 7, 100_000])
def test_a_stream_is_cut_into_its_pictures_however_it_arrives(piece):
    pictures = [jpeg(), jpeg((32, 32), exif=b"Exif\0\0" + jpeg((8, 8))), jpeg(progressive=True)]
    stream = b"".join(b"--any\r\nWhatever: 1\r\n\r\n" + each for each in pictures)
    assert list(sources.jpegs_in(stream[at : at + piece] for at in range(0, len(stream), piece))) == pictures


def test_a_stream_of_something_else_is_given_up():
    with pytest.raises(CameraError, match="sends no JPEG"):
        list(sources.jpegs_in(iter(lambda: bytes(1 << 20), None)))


def test_a_huge_picture_is_refused_before_it_is_decoded():
    with pytest.raises(BadFrame, match="20 megapixels"):
        Frame(jpeg().replace(b"\x00\x30\x00\x40", b"\x20\x00\x20\x00"))


@pytest.mark.parametrize("fps", [2, 5, 6, 7.5, 10, 15, 30, 60])
def test_about_five_frames_a_second_are_taken(fps):
    pace = Pace()
    assert sum(pace.takes(number / fps) for number in range(int(20 * fps))) == pytest.approx(
        20 * min(fps, 5), abs=1
    )


def test_an_address_may_have_a_password_or_give_single_pictures():
    with phone_camera(jpeg(), password="Basic YWRhOnBAc3M=") as phone:
        address = phone.address.replace("//", "//ada:p%40ss@")
        assert widths(address) == widths(address.replace("/video", "/shot.jpg")) == [64, 64]
        with pytest.raises(CameraError, match="error 401") as refused:
            widths(address.replace("p%40ss", "wrong"))
        assert "wrong" not in str(refused.value)
        with pytest.raises(CameraError, match="is a web page"):
            widths(address.removesuffix("video"))


def test_a_misspelt_source_is_refused_at_once(tmp_path, capsys):
    assert main(["serve", "--camera", "webcm", "--host", "127.0.0.1", "--data", str(tmp_path)]) == 2
    assert "“webcm” is no camera" in capsys.readouterr().err


def test_a_webcam_is_asked_for_jpegs_and_its_loss_is_told(tmp_path, monkeypatch):
    (tmp_path / "usb-Cam-video-index0").touch()
    asked, webcam = {}, MagicMock()
    webcam.set, webcam.get = asked.__setitem__, asked.get
    webcam.grab.side_effect = [True, False]
    webcam.retrieve.return_value = True, np.frombuffer(jpeg(), np.uint8)[None]
    monkeypatch.setattr(sources, "WEBCAMS", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", opening := MagicMock(return_value=webcam))
    frames = sources.opened("usb", "720p")
    assert next(frames)[0].width == 64
    assert opening.call_args.args[0].endswith("usb-Cam-video-index0")
    assert (asked[cv2.CAP_PROP_FRAME_HEIGHT], asked[cv2.CAP_PROP_CONVERT_RGB]) == (720, 0)
    with pytest.raises(CameraError, match="check its cable"):
        next(frames)
    webcam.release.assert_called_once()


def test_a_pi_camera_gives_its_frames_and_is_closed(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraError, match="apt install python3-picamera2"):
        widths("pi")
    library = MagicMock()
    library.return_value.wait.side_effect = [np.zeros((720, 1280, 3), np.uint8), TimeoutError]
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=library))
    frames = sources.opened("pi", "720p")
    assert next(frames)[0].width == 1280
    with pytest.raises(CameraError, match="has stopped"):
        next(frames)
    library.return_value.close.assert_called_once()

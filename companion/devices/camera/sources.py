"""A USB webcam, a Pi camera, a phone's MJPEG stream or a recording, as frames that come as time passes."""

import http.client
import time
import urllib.error
import urllib.request
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import cv2

from ...camera import CameraError, recordings
from ...camera.recordings import LARGEST_PICTURE, RATE, Pace
from ...camera.seeing.frame import BadFrame, Frame

Frames = Generator[tuple[Frame, float], None, None]  # each with its time, in seconds

SIZES = {"1080p": (1920, 1080), "720p": (1280, 720)}
SILENCE = 3.0  # seconds without a frame, after which the camera is lost
WEBCAMS = Path("/dev/v4l/by-id")
_START, _END, _SCAN = b"\xff\xd8\xff", b"\xff\xd9", 0xDA


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def is_device(source: str) -> bool:
    return source.lower() in ("usb", "pi") or source.isdecimal() or source.startswith("/dev/")


def check(source: str) -> None:
    """A device or an address may well turn up later, but a misspelt name won't."""
    if is_address(source):
        try:
            _ = urlsplit(source).port
        except ValueError as error:
            raise CameraError(f"The camera's address is malformed: {error}") from error
    elif not (is_device(source) or Path(source).exists()):
        raise CameraError(
            f"“{source}” is no camera: give usb, pi, a webcam's path, an http:// address or a video file"
        )


def opened(source: str, size: str) -> Frames:
    """About RATE a second. It raises CameraError when the camera is lost; only a recording ends."""
    check(source)
    if is_address(source):
        return _paced(_stream(source))
    if source.lower() == "pi":
        return _pi_camera(SIZES[size])
    return _webcam(source, SIZES[size]) if is_device(source) else _recording(Path(source))


def _paced(jpegs: Generator[bytes, None, None]) -> Frames:
    pace = Pace()
    with closing(jpegs):
        for jpeg in jpegs:
            if pace.takes(at := time.monotonic()):
                with suppress(BadFrame):
                    yield Frame(jpeg), at


def _recording(path: Path) -> Frames:
    began = time.monotonic()
    for frame, at in recordings.frames(path, None, lambda _: None):
        time.sleep(max(0, began + at - time.monotonic()))
        yield frame, at


def _webcam(source: str, size: tuple[int, int]) -> Frames:
    device: str | int = int(source) if source.isdecimal() else source
    if source.lower() == "usb":
        # A Pi has a dozen /dev/video devices that are no cameras.
        device = next(map(str, sorted(WEBCAMS.glob("*-video-index0"))), 0)
    video = cv2.VideoCapture(device, cv2.CAP_V4L2 if isinstance(device, str) else cv2.CAP_ANY)
    try:
        if not video.isOpened():
            raise CameraError("no webcam opens; plug it in, and close any other program that uses it")
        # Uncompressed, 1080p is too much for USB 2.
        video.set(cv2.CAP_PROP_FOURCC, mjpeg := cv2.VideoWriter.fourcc(*"MJPG"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        if video.get(cv2.CAP_PROP_FOURCC) == mjpeg:
            video.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        pace = Pace()
        while video.grab():
            if pace.takes(at := time.monotonic()) and (picture := video.retrieve()[1]) is not None:
                with suppress(BadFrame):
                    yield Frame(picture if picture.ndim == 3 else picture.tobytes()), at
        raise CameraError("the webcam has stopped; check its cable")
    finally:
        video.release()


def _pi_camera(size: tuple[int, int]) -> Frames:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise CameraError("picamera2 isn't installed; run “sudo apt install python3-picamera2”") from error
    if not Picamera2.global_camera_info():
        raise CameraError("no Pi camera is found; check its ribbon cable with the power off")
    with closing(Picamera2()) as camera:
        # Its RGB888 is OpenCV's order of colours.
        main = {"size": size, "format": "RGB888"}
        camera.configure(
            camera.create_video_configuration(main, controls={"FrameRate": RATE}, buffer_count=3)
        )
        if "AfMode" in camera.camera_controls:
            camera.set_controls({"AfMode": 2})  # continuous
        camera.start()
        while True:
            try:
                yield Frame(camera.wait(camera.capture_array(wait=False), timeout=SILENCE)), time.monotonic()
            except TimeoutError as error:
                camera.cancel_all_and_flush()
                raise CameraError("the Pi camera has stopped; check its ribbon cable") from error


def _stream(address: str) -> Generator[bytes, None, None]:
    """The address may hold a password, so no message repeats it."""
    parts = urlsplit(address)
    bare = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    passwords = urllib.request.HTTPPasswordMgrWithPriorAuth()
    if parts.username:
        passwords.add_password(None, bare, unquote(parts.username), unquote(parts.password or ""), True)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPBasicAuthHandler(passwords)
    )
    try:
        while True:
            with opener.open(bare, timeout=SILENCE) as reply:
                if reply.headers.get_content_maintype() == "text":
                    raise CameraError(
                        "that address is a web page; give the stream's own, which often ends in /video"
                    )
                yield from jpegs_in(iter(lambda: reply.read1(1 << 18), b""))
                if reply.headers.get_content_type() != "image/jpeg":
                    raise CameraError("its stream has ended; start it again on the phone")
            # The address gives one picture at a time.
            time.sleep(0.8 / RATE)
    except urllib.error.HTTPError as error:
        raise CameraError(
            f"its address answers with error {error.code}; check the address and its password"
        ) from error
    except (OSError, http.client.HTTPException) as error:
        raise CameraError("its address doesn't answer; check the phone and its Wi-Fi") from error


def jpegs_in(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """By their own markers, since phones' apps differ in what they put between them."""
    held, searched, wasted = bytearray(), 0, 0
    for chunk in chunks:
        held += chunk
        wasted += len(chunk)
        while (start := held.find(_START)) >= 0:
            del held[:start]
            if (scan := _scan_start(held)) is None or (end := held.find(_END, max(scan, searched))) < 0:
                searched = len(held) - 1 if scan else 0
                break
            yield bytes(held[: end + 2])
            del held[: end + 2]
            searched = wasted = 0
        else:
            del held[:-2]
        if wasted > LARGEST_PICTURE:
            raise CameraError("it sends no JPEG pictures; set the phone's app to MJPEG")


def _scan_start(jpeg: bytearray) -> int | None:
    """Past the headers, which may hold a whole thumbnail. None if they haven't all come."""
    at = 2
    while at + 4 <= len(jpeg):
        if jpeg[at] != 0xFF or jpeg[at + 1] == _SCAN:
            return at
        at += 2 + int.from_bytes(jpeg[at + 2 : at + 4])
    return None

"""A camera over the table: `seeing` finds the cards in its frames, and `following` makes their moves."""

import os
from importlib.util import find_spec

# Before numpy loads. The other cores are the table's, and nothing here is large enough to share out.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A camera that is missing is tried every second, and we say so once.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

INSTALL = "run “pip install '.[camera]'” in the checkout, or the Pi's installer with --camera"


class CameraError(Exception):
    """Says what is wrong with the camera or the recording."""


def check_installed() -> None:
    if not all(map(find_spec, ("cv2", "numpy", "zxingcpp"))):
        raise CameraError(f"The camera needs OpenCV, which isn't installed; {INSTALL}")

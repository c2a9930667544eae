"""Draws the example film into a folder with the installed program, and prints how its match starts."""

import sys
from pathlib import Path

import cv2

from companion.camera.film.example import Example
from companion.library.library import Library


def main(folder: Path) -> None:
    folder.mkdir()
    film = Example(Library())
    for number, (frame, _) in enumerate(film.frames()):
        cv2.imwrite(str(folder / f"{number}.jpg"), frame.reduced(1))
    print(film.start)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

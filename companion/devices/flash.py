"""Puts the pod firmware on a Pico that runs MicroPython, through mpremote."""

import os
import sys
import time
from binascii import crc32
from contextlib import closing

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from .readers import ports
from .readers.firmware import FOLDER
from .readers.link import Link
from .readers.survey import INSTALL_MICROPYTHON
from .readers.trouble import Busy, diagnose
from .worker import Mendable

PORT_WITHIN = 6.0
RESTART_WITHIN = 15.0
_MAIN = "main.py"
_KEPT_AS = "main.py.before-pod"
_OUR_MAIN = b'"""Table companion reader pod.'
_INTERRUPT = b"\r\x03"
# A pod's watchdog can't be stopped, so it is taken over and fed.
_PRELUDE = """\
import binascii, machine, os
dog = machine.WDT(timeout=8000)
def contents(name, most=-1):
    dog.feed()
    with open(name, 'rb') as file:
        return file.read(most)
"""


def main(port: str | None) -> int:
    """With no `port`, every Pico that is blank or already a pod."""
    paths = [port] if port else [pico.path for pico in ports.picos()]
    problems = (
        []
        if port
        else [
            f"The Pico on USB {socket} has no MicroPython yet: {INSTALL_MICROPYTHON}."
            for socket in ports.boards_in_bootsel()
        ]
    )
    if not paths and not problems:
        problems.append("No Pico is plugged in. Use a USB cable that carries data, not only power.")
    for path in paths:
        print(f"Flashing the Pico at {path}", flush=True)
        try:
            print(_flash(path, named=port is not None))
        except TransportError as error:
            problems.append(f"{path}: MicroPython stopped answering ({error}); replug it and try again.")
        # pyserial raises many unrelated types for one pulled plug.
        except Exception as error:
            problems.append(f"Failed: {diagnose(error, path)}.")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


def _flash(path: str, *, named: bool) -> str:
    usb = next((pico for pico in ports.picos() if pico.is_at(path)), None)
    _free(path)
    board = SerialTransport(path)
    # The transport's own close() sets DTR, which fails once the board has gone to restart.
    with closing(board.serial):
        board.serial.timeout = board.serial.write_timeout = 5
        board.enter_raw_repl(soft_reset=False)
        board.exec(_PRELUDE)
        try:
            if board.fs_exists(_MAIN) and board.eval(f"contents({_MAIN!r}, {len(_OUR_MAIN)})") != _OUR_MAIN:
                if not named:
                    fix = f"to replace it, run “companion flash {path}”"
                    raise Mendable(f"the Pico at {path} has a program of its own", fix)
                _copy(board, keep_main=True)
                print(f"Its old {_MAIN} is kept on the board as {_KEPT_AS}.")
            else:
                _copy(board, keep_main=False)
        except Mendable:
            _restart(board)
            raise
        _restart(board)
    return _confirm(path, usb)


def _free(path: str) -> None:
    """pyserial's lock is only advice, so Ctrl-C gets through. The pod says bye, and the service lets go."""
    deadline = time.monotonic() + PORT_WITHIN
    while True:
        try:
            ports.connect(path).close()
            return
        except serial.SerialException as error:
            if not isinstance(diagnose(error, path), Busy) or time.monotonic() > deadline:
                raise
        wire = os.open(path, os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
        with os.fdopen(wire, "wb", buffering=0) as file:
            file.write(_INTERRUPT)
        time.sleep(0.25)


def _copy(board: SerialTransport, *, keep_main: bool) -> None:
    """Nothing is replaced until all is checked, and main.py goes first and comes last: no mixture runs."""
    names = sorted((file.name for file in FOLDER.glob("*.py")), key=lambda name: name == _MAIN)
    for name in names:
        code, draft = (FOLDER / name).read_bytes(), f"{name}.new"
        board.fs_writefile(draft, code, progress_callback=lambda *_: board.exec("dog.feed()"))
        if board.eval(f"binascii.crc32(contents({draft!r}))") != crc32(code):
            raise Mendable(f"{name} was damaged on its way", "try another USB cable")
    if board.fs_exists(_MAIN):
        board.exec(f"os.rename({_MAIN!r}, {_KEPT_AS!r})" if keep_main else f"os.remove({_MAIN!r})")
    for name in names:
        board.exec(f"dog.feed(); os.rename('{name}.new', '{name}')")


def _restart(board: SerialTransport) -> None:
    # The wait lets the board's answer out before USB drops.
    board.exec_raw_no_follow("import time; time.sleep_ms(100); machine.reset()")


def _confirm(path: str, usb: ports.Port | None) -> str:
    deadline = time.monotonic() + RESTART_WITHIN
    while time.monotonic() < deadline:
        time.sleep(0.5)
        path = next((pico.path for pico in ports.picos() if usb and pico.looks_like(usb)), path)
        try:
            with ports.connect(path) as port:
                link = Link(port)
            return f"Pod {link.pod_id} is running firmware {link.firmware}."
        except Exception as error:
            if isinstance(diagnose(error, path), Busy):
                return "The firmware is on it, and the running service has taken it back."
    raise Mendable(
        "the files were copied, but the pod doesn't answer", "replug it and run “companion doctor”"
    )

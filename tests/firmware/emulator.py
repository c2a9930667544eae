"""A PN532 on its UART, byte for byte. It shares no code with the driver that it tests."""

import re
import threading
from typing import NamedTuple

from tests.support.service import eventually

ACK = bytes.fromhex("00 00 FF 00 FF 00")
SYNTAX_ERROR = bytes.fromhex("00 00 FF 01 FF 7F 81 00")


class Tag(NamedTuple):
    uid: str
    sak: int = 0x00
    ats: bytes = b""

    def target(self, number):
        uid = bytes.fromhex(self.uid)
        return bytes([number, 0x00, 0x44 if len(uid) == 7 else 0x04, self.sak, len(uid)]) + uid + self.ats


class Chip:
    """A tag that has been found misses the next poll, unless the field was dropped in between. A `fickle`
    chip misses it even then."""

    def __init__(self, *, fickle=False):
        self.fickle = fickle
        self.tags = []
        self.polls = 0
        self.wired = True
        self.garble = lambda answer: answer
        self.power_cycle()

    def power_cycle(self):
        self._heard = b""
        self._asleep = True
        self._configured = self._busy = False
        self._retries = 0xFF
        self._selected = set()
        self._registers = {}

    def jam(self):
        """It ignores every command until the host aborts the one that it is stuck in."""
        self._busy = True

    def place(self, *uids):
        self.tags = [uid if isinstance(uid, Tag) else Tag(uid) for uid in uids]

    def wait(self, polls):
        enough = self.polls + polls
        eventually(lambda: self.polls >= enough, timeout=20)

    def lift(self):
        self.place()
        self.wait(9)

    def hear(self, data):
        """Gives what the chip says back."""
        if not self.wired:
            return b""
        self._heard += data
        if self._asleep:
            # The first bytes are lost while its oscillator starts.
            if not (woken := re.search(rb"\x55\x55\x00{3}", self._heard)):
                return b""
            self._asleep, self._heard = False, self._heard[woken.end() :]
        said = b""
        while start := re.search(rb"\x00\xff(.)(.)", self._heard, re.DOTALL):
            length, check, rest = start[1][0], start[2][0], self._heard[start.end() :]
            if (length, check) == (0x00, 0xFF):
                self._busy = False
            elif (length + check) % 256 == 0:
                if len(rest) <= length:
                    break
                if sum(rest[: length + 1]) % 256 == 0 and not self._busy:
                    said += self._command(rest[:length])
                rest = rest[length + 1 :]
            self._heard = rest
        return self.garble(said) if said else b""

    def _command(self, body):
        if len(body) < 2 or body[0] != 0xD4:
            return ACK + SYNTAX_ERROR
        if not self._configured and body[1] != 0x14:
            self.power_cycle()
            return b""
        answer = self._answer(body[1], body[2:])
        if self._busy:
            return ACK
        if answer is None:
            return ACK + SYNTAX_ERROR
        reply = bytes([0xD5, body[1] + 1, *answer])
        return ACK + bytes([0, 0, 0xFF, len(reply), 256 - len(reply), *reply, (256 - sum(reply)) % 256, 0])

    def _answer(self, code, data):
        match code, *data:
            case 0x00, 0x00, *_:  # Diagnose: line test
                return data
            case (0x02,):  # GetFirmwareVersion
                return [0x32, 1, 6, 7]
            case 0x06, *_:  # ReadRegister
                return [self._registers.get(data[at : at + 2], 0) for at in range(0, len(data), 2)]
            case 0x08, *_:  # WriteRegister
                self._registers |= {data[at : at + 2]: data[at + 2] for at in range(0, len(data), 3)}
            case 0x12, _:  # SetParameters
                pass
            case 0x14, 0x01, *_:  # SAMConfiguration: normal mode
                self._configured = True
            case 0x16, *_:  # PowerDown
                self._asleep = True
                return [0]
            case 0x32, 0x01, field:  # RFConfiguration
                if not field & 1 and not self.fickle:
                    self._selected = set()
            case 0x32, 0x05, _, _, retries:
                self._retries = retries
            case 0x32, 0x02 | 0x04, *_:
                pass
            case 0x44 | 0x52, _:  # InDeselect, InRelease
                return [0]
            case 0x4A, 1 | 2 as most, 0x00, *_:  # InListPassiveTarget: type A
                return self._poll(most)
            case _:
                return None
        return []

    def _poll(self, most):
        found = [tag for tag in self.tags if tag not in self._selected][:most]
        self._selected = set(found)
        self._busy = not found and self._retries == 0xFF
        self.polls += 1
        return bytes([len(found)]) + b"".join(tag.target(number) for number, tag in enumerate(found, 1))


class OnCable:
    """Serves a chip on a cable until closed, which unplugs both."""

    def __init__(self, chip, cable):
        self.chip, self.cable = chip, cable
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        chip.power_cycle()
        self._thread.start()

    def _serve(self):
        while not self._closing.is_set():
            if data := self.cable.receive(0.05):
                self.cable.offer(self.chip.hear(data))

    def close(self):
        self._closing.set()
        self._thread.join()
        self.cable.close()

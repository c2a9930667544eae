"""Feeds the panel from a reader pod: a Pico with a PN532 and buttons, on USB."""

import threading

import serial

from ...watched import Faults
from .feed import Feed
from .link import Link, SessionOver
from .named import NamedReader
from .trouble import mute_chip


def follow(link: Link, port: serial.Serial, feed: Feed, faults: Faults, closing: threading.Event) -> None:
    try:
        while not closing.is_set():
            try:
                if event := link.next_event():
                    feed.event(*event)
            except SessionOver:
                feed.let_go()
                link = Link(port)
            if link.chip == "ok":
                faults.clear(feed.part)
            elif link.chip == "mute":
                faults.report(feed.part, str(mute_chip()))
    finally:
        feed.let_go()


class NamedPod(NamedReader):
    def serve(self, port: serial.Serial) -> None:
        follow(Link(port), port, self.feed, self.faults, self.closing)

"""The host's side of sending matches: asks each box for one that History lacks, and confirms it."""

import logging
import secrets
import threading
from collections import OrderedDict
from typing import NamedTuple

from ...match import records
from ...match.records import BadRecord
from ...match.table import NotSaved
from .. import names
from ..background import Background
from ..transfer import Inbox, Parcel
from . import messages
from .boxes import MOST_BOXES, Boxes
from .connection import Connection
from .messages import LARGEST, TABLES, BadMessage, Match, Offer, Receipt, topic

_MOST_WAITING = 4 * MOST_BOXES
_MOST_BYTES_WAITING = 4 * LARGEST  # more is dropped, and its box sends it again
log = logging.getLogger("companion")


class _Asked(NamedTuple):
    name: str
    offer: Offer
    uid: str
    ticket: str


class Gatherer:
    def __init__(self, session: str, inbox: Inbox, boxes: Boxes, connection: Connection) -> None:
        self._session, self._inbox, self._boxes, self._connection = session, inbox, boxes, connection
        self._lock = threading.Lock()
        self._asked: OrderedDict[str, _Asked] = OrderedDict()  # by the box's session
        self._waiting: OrderedDict[str, tuple[str, Offer | bytes]] = OrderedDict()  # by session or ticket
        self.background = Background("Gathering", self._run, every=60)
        connection.listen(f"{TABLES}/+/offer", self._offered)
        connection.listen(f"{TABLES}/+/match/+", self._sent)

    @property
    def journal(self) -> str:
        return f"{self._session}-{self._inbox.table.journal_file.generation}"

    def _offered(self, at: str, payload: bytes, retained: bool) -> None:
        offer, name = messages.read(payload, Offer), at.split("/")[2]
        if offer.journal == self.journal and names.is_name(name) and not retained:
            self._queue(offer.session, name, offer)

    def _sent(self, at: str, payload: bytes, retained: bool) -> None:
        _, _, name, _, ticket = at.split("/")
        if self._with_ticket(ticket) and not retained:
            self._queue(ticket, name, payload)

    def _with_ticket(self, ticket: str) -> _Asked | None:
        with self._lock:
            return next((each for each in self._asked.values() if each.ticket == ticket), None)

    def _queue(self, key: str, name: str, message: Offer | bytes) -> None:
        with self._lock:
            size = sum(
                len(each) for _, each in [*self._waiting.values(), (name, message)] if isinstance(each, bytes)
            )
            if len(self._waiting) < _MOST_WAITING and size <= _MOST_BYTES_WAITING:
                self._waiting[key] = name, message
        self.background.wake()

    def _run(self) -> None:
        while self._waiting:
            self.background.wake()  # so that a failure here doesn't leave the others waiting
            with self._lock:
                key, (name, message) = self._waiting.popitem(last=False)
            if isinstance(message, Offer):
                self._answer(name, message)
            elif asked := self._with_ticket(key):
                self._take(asked, message)

    def _answer(self, name: str, offer: Offer) -> None:
        receipt = Receipt(offer.session, offer.journal)
        try:
            if not self._boxes.has_room_for(name):
                raise NotSaved(f"it gathers {MOST_BOXES} boxes, and this is one more. Its matches wait here")
            lacking = self._inbox.lacks(offer.origin, offer.matches)
            receipt.held = {uid: each for uid, each in offer.matches.items() if uid not in lacking}
            if lacking:
                receipt.wanted, receipt.ticket = lacking[0], self._ask(name, offer, lacking[0])
        except NotSaved as error:
            receipt.later = str(error)[:300]
        self._connection.send(topic(name, "receipt"), receipt)

    def _ask(self, name: str, offer: Offer, uid: str) -> str:
        with self._lock:
            # The same ticket again, as the match may be on its way.
            before = self._asked.pop(offer.session, None)
            ticket = before.ticket if before and before.uid == uid else secrets.token_hex(8)
            self._asked[offer.session] = _Asked(name, offer, uid, ticket)
            if len(self._asked) > _MOST_WAITING:
                self._asked.popitem(last=False)
        return ticket

    def _take(self, asked: _Asked, payload: bytes) -> None:
        offer, uid = asked.offer, asked.uid
        with self._lock:
            self._asked.pop(offer.session, None)
        receipt = Receipt(offer.session, offer.journal)
        try:
            match = messages.unpacked(payload, Match)
            if (record := records.decode(bytes(match.record))).uid != uid:
                raise BadRecord("It isn't the match that was asked for")
            self._inbox.take(offer.origin, Parcel(record, match.fingerprint, match.age))
            receipt.held = {uid: match.fingerprint}
        except (BadMessage, BadRecord) as error:
            log.warning("A match from “%s” is refused: %.300s", asked.name, error)
            receipt.held, receipt.refused = {uid: offer.matches[uid]}, str(error)[:300]
        except NotSaved as error:
            receipt.later = f"it can't store matches now, so they wait here. {error}"[:300]
        self._connection.send(topic(asked.name, "receipt"), receipt)

"""Sends this box's matches to the host, until the host says that it has each as it now stands."""

import math
import queue
import time
from itertools import islice

import msgspec
from msgspec import Raw

from ...games.engine.text import one_line
from ...match.table import Table
from .. import transfer
from ..background import Background
from . import messages
from .connection import Connection
from .messages import MOST_OFFERED, BadMessage, Heartbeat, HostHeartbeat, Match, Offer, Receipt, topic

PART = "Host"
_PATIENCE = 5.0  # seconds without a receipt, before the offer is made again
_MOST_WAITING = 8


class Sender:
    def __init__(self, me: Heartbeat, origin: str, table: Table, connection: Connection) -> None:
        self._me, self._origin, self._table, self._connection = me, origin, table, connection
        self._host = ""  # its journal
        self._receipts: queue.Queue[Receipt] = queue.Queue(_MOST_WAITING)
        # The rest belongs to the sender's thread. None of it is stored: after a restart, the host is asked.
        self._talking_to = ("", 0)
        self._milestone = -1
        self._ours: dict[str, str] = {}
        self._confirmed: dict[str, str] = {}
        self.refusal = ""
        self._wait_until = -math.inf
        self.unsent = 0
        self.background = Background("Sending", self._run, every=1)
        table.milestones.watch(self.background.wake)
        connection.listen(topic(me.name, "receipt"), self._heard)

    def heard_host(self, host: HostHeartbeat) -> None:
        if host.journal != self._host:
            self._host = host.journal
            self.background.wake()

    def _heard(self, _: str, payload: bytes, retained: bool) -> None:
        receipt = messages.read(payload, Receipt)
        if receipt.session == self._me.session and not retained and not self._receipts.full():
            self._receipts.put_nowait(receipt)
            self.background.wake()

    def _run(self) -> None:
        if (talking_to := (self._host, self._connection.connections)) != self._talking_to:
            # Another host may lack what this one had, and another broker may take what this one couldn't.
            self._confirmed, self.refusal = {}, ""
            self._talking_to, self._wait_until = talking_to, -math.inf
        if (milestone := self._table.milestones.value) != self._milestone:
            with self._table.reading() as journal:
                self._ours, self._milestone = transfer.fingerprints(journal), milestone
        while not self._receipts.empty():
            if (receipt := self._receipts.get()).journal == talking_to[0]:
                self._answer(receipt)
        due = {uid: each for uid, each in reversed(self._ours.items()) if self._confirmed.get(uid) != each}
        self.unsent = sum(each != transfer.OPEN for each in due.values())
        if due and talking_to[0] and time.monotonic() >= self._wait_until:
            offered = dict(islice(due.items(), MOST_OFFERED))
            self._send("offer", Offer(self._me.session, self._origin, talking_to[0], offered))

    def _answer(self, receipt: Receipt) -> None:
        self._confirmed |= {uid: each for uid, each in receipt.held.items() if uid in self._ours}
        if receipt.refused:
            self.refusal = f"it can't take a match from this box. {one_line(receipt.refused)}"
        if not receipt.later:
            self._wait_until = -math.inf
        if receipt.wanted and receipt.ticket and receipt.wanted in self._ours:
            self._send_match(receipt.wanted, receipt.ticket)
        if trouble := one_line(receipt.later) or self.refusal:
            self._table.faults.report(PART, trouble)
        else:
            self._table.faults.clear(PART)

    def _send_match(self, uid: str, ticket: str) -> None:
        # Whatever the host said of it before may not hold once this arrives.
        self._confirmed.pop(uid, None)
        if parcel := transfer.pack(self._table, uid):
            try:
                match = Match(parcel.fingerprint, parcel.age, Raw(msgspec.json.encode(parcel.record)))
                self._send(f"match/{ticket}", messages.packed(match, self._connection.largest))
            except BadMessage as error:
                self._confirmed[uid] = parcel.fingerprint
                self.refusal = f"a match can't be sent, as {error}. Export it from History instead"

    def _send(self, part: str, message: object) -> None:
        self._wait_until = time.monotonic() + _PATIENCE
        self._connection.send(topic(self._me.name, part), message)

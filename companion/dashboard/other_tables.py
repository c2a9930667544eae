"""Serves each table for phones under /t/NAME, with a code of its own and only the routes that play needs."""

import threading
from dataclasses import replace
from urllib.parse import quote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import NotFound, ServiceUnavailable

from ..inputs.presses import Presses
from ..lazy import Lazy
from ..match.table import NotSaved
from ..night import names
from ..night.phone_tables import PhoneTable
from ..night.room import Room
from ..panel.panel import Panel
from ..panel.screens.scene import Invitation
from ..watched import Watched
from .gate import Gate
from .services import SERVICES, Services


def split(path: str) -> tuple[str, str]:
    """The name in /t/NAME/…, and the rest. WSGI gives a path's bytes as Latin-1."""
    name, _, rest = path.removeprefix("/t/").partition("/")
    return name.encode("latin-1").decode(errors="replace"), f"/{rest}"


class OtherTables:
    def __init__(self, first: Services, room: Room) -> None:
        self.room = room
        self._first = first
        self._making = threading.Lock()
        self._gates: dict[PhoneTable, Gate] = {}
        self._services: dict[PhoneTable, Services] = {}

    def at(self, path: str) -> PhoneTable | None:
        return self.room.phone_tables.by_key.get(names.key(split(path)[0]))

    def lane(self, path: str) -> int:
        """Which of the server's groups of threads serves it. 0 is the first table's."""
        keys, key = list(self.room.phone_tables.by_key), names.key(split(path)[0])
        return keys.index(key) + 1 if key in keys else 0

    def may_upload(self, path: str, code: str) -> bool:
        """A table's own code may send a photo of a card, and no other file."""
        table = self.at(path)
        gate = self._gates.get(table) if table else None
        return bool(gate and split(path)[1] == "/ui/photo" and gate.fits(code))

    def gate(self, table: PhoneTable) -> Gate:
        with self._making:
            if table not in self._gates:
                self._gates[table] = Gate(table.folder, host=self._first.gate)
                table.closing.callback(self._forget, table)
            return self._gates[table]

    def invitation(self, table: PhoneTable) -> Invitation:
        return Invitation(self._first.invitation().address + _prefix(table), self.gate(table).code.value)

    def _forget(self, table: PhoneTable) -> None:
        self._gates.pop(table, None)
        self._services.pop(table, None)
        self._first.streams.drop_under(_prefix(table))

    def _services_of(self, phones: PhoneTable) -> Services:
        if found := self._services.get(phones):
            return found
        table, gate = phones.open(), self.gate(phones)

        def panel() -> Panel:
            """Only to draw /api/screens, so most tables never have one."""
            made = Panel(table, presses, lambda: self.invitation(phones))
            phones.closing.callback(made.close)
            gate.code.watch(made.refresh)
            return made

        with self._making:
            if phones not in self._services:
                presses = Presses(table)
                self._services[phones] = replace(
                    self._first,
                    table=table,
                    presses=presses,
                    get_panel=Lazy(panel),
                    gate=gate,
                    invitation=lambda: self.invitation(phones),
                    virtual=None,
                    camera=None,
                    scan_job=Watched(None),
                    night=phones.night,
                )
            return self._services[phones]

    def serve(self, environ: WSGIEnvironment, first: WSGIApplication, app: Flask) -> WSGIApplication:
        """Points the request at its table, and gives the application that answers it."""
        phones, (name, environ["PATH_INFO"]) = self.at(environ["PATH_INFO"]), split(environ["PATH_INFO"])
        if names.key(name) == names.key(self.room.name):
            return first
        if not phones:
            raise NotFound("There is no such table here. Ask the host for its code again")
        try:
            environ[SERVICES] = self._services_of(phones)
        except NotSaved as error:
            raise ServiceUnavailable(str(error)) from error
        environ["SCRIPT_NAME"] = _prefix(phones)
        return app


def _prefix(table: PhoneTable) -> str:
    return f"/t/{quote(table.name)}"

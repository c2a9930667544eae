"""The connection to the broker. Nothing waits for it, and nothing is queued while it is down."""

import logging
import secrets
import ssl
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec
from paho.mqtt import client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from ...config import BadSettings, NightSettings
from ...watched import Faults
from .messages import LARGEST, BadMessage

PART = "Broker"
_KEEP_ALIVE = 5  # seconds. After half as many again, the broker says that this box is offline
_HEADER = 1000  # bytes of a packet that are kept for its topic
_PORTS = {"mqtt": 1883, "mqtts": 8883}
log = logging.getLogger("companion")

Handler = Callable[[str, bytes, bool], None]  # topic, payload, and whether it is an old, retained one


class Connection:
    def __init__(self, settings: NightSettings, faults: Faults, changed: Callable[[], None]) -> None:
        try:
            url = urlsplit(settings.mqtt)
            self._broker = url.hostname or "", url.port or _PORTS[url.scheme]
            if not self._broker[0].encode("idna") or url.path.strip("/") or url.query or url.fragment:
                raise ValueError
        except (ValueError, KeyError):
            # Without the address, which may hold a password.
            raise BadSettings(
                "--mqtt takes mqtt://HOST:PORT, mqtt://USER@HOST:PORT or mqtts://…"
                + (". A password with /, ?, # or [ goes in --password-file" if "@" in settings.mqtt else "")
            ) from None
        self.address = "{}:{}".format(*self._broker)
        self.connections = 0  # how often it has been made
        self.largest = LARGEST  # the broker drops a client that sends it more
        self.trouble = "Connecting to the broker"
        self._faults, self._changed = faults, changed
        self._plain = url.scheme == "mqtt"
        self._topics: list[str] = []
        self._complained: set[str] = set()
        # The id is its own, or two boxes with one name would throw each other off the broker for ever.
        self._client = client = paho.Client(
            CallbackAPIVersion.VERSION2, f"companion-{secrets.token_hex(6)}", protocol=paho.MQTTv5
        )
        if settings.password_file and not url.username:
            raise BadSettings("--password-file needs a user: --mqtt mqtt://USER@HOST:PORT")
        if settings.ca_file and url.scheme != "mqtts":
            raise BadSettings("--ca-file is for TLS: --mqtt mqtts://HOST:PORT")
        if url.username:
            client.username_pw_set(unquote(url.username), _password(settings) or unquote(url.password or ""))
        if url.scheme == "mqtts":
            try:
                client.tls_set_context(ssl.create_default_context(cafile=settings.ca_file or None))
            except OSError as error:
                raise BadSettings(f"{settings.ca_file} can't be read as a certificate: {error}") from error
        client.reconnect_delay_set(1, 2)
        client.on_connect, client.on_connect_fail = self._connected, self._failed
        client.on_disconnect = self._lost

    @property
    def up(self) -> bool:
        return not self.trouble

    def listen(self, topic: str, handler: Handler) -> None:
        """Before it starts. A handler runs on the connection's thread, and so must never wait."""

        def heard(_client: object, _data: object, message: paho.MQTTMessage) -> None:
            try:
                handler(message.topic, bytes(message.payload), bool(message.retain))
            # Anybody on the broker can send anything, and paho's thread would end with the error.
            except Exception as error:
                self.complain(topic, error)

        self._topics.append(topic)
        self._client.message_callback_add(topic, heard)

    def complain(self, topic: str, error: Exception) -> None:
        if topic not in self._complained:
            self._complained.add(topic)
            unexpected = not isinstance(error, BadMessage)
            log.warning(
                "A message on %s is ignored, as later bad ones will be: %.300s",
                topic,
                error,
                exc_info=unexpected,
            )

    def start(self, last_will: tuple[str, str]) -> None:
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        # The broker drops anything larger, so it never takes our memory.
        limits.MaximumPacketSize = LARGEST + _HEADER
        self._client.will_set(*last_will, qos=1, retain=True)
        self._client.connect_async(*self._broker, _KEEP_ALIVE, clean_start=True, properties=limits)
        self._client.loop_start()

    def send(self, topic: str, message: object, *, retain: bool = False) -> None:
        """It may be lost. Whatever must arrive is sent until it is confirmed."""
        if self.up:
            payload = message if isinstance(message, bytes) else msgspec.json.encode(message)
            self._client.publish(topic, payload, retain=retain)

    def close(self) -> None:
        self._client.on_disconnect = None
        self._client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))

    def _connected(
        self,
        client: paho.Client,
        _data: object,
        _flags: object,
        reason: ReasonCode,
        limits: Properties | None,
    ) -> None:
        if reason.is_failure:
            login = reason in ("Not authorized", "Bad user name or password")
            self._misconfigured(f"it refuses this box: {'check the user and password' if login else reason}")
            return
        client.subscribe([(topic, 0) for topic in self._topics])
        self.largest = getattr(limits, "MaximumPacketSize", LARGEST + _HEADER) - _HEADER
        self.connections += 1
        self._faults.clear(PART)
        self._now("")

    def _failed(self, *_: Any) -> None:
        # paho calls this while it handles the error, and doesn't pass it on.
        if isinstance(error := sys.exception(), ssl.SSLError):
            self._misconfigured(f"TLS failed: {getattr(error, 'verify_message', error.reason)}")
        else:
            self._now(f"The broker at {self.address} doesn't answer. Matches are sent once it does")

    def _lost(
        self, client: paho.Client, _data: object, _flags: object, reason: ReasonCode, _: object
    ) -> None:
        if PART in self._faults.value:
            return
        # A port for TLS takes the call, and then drops it without a word.
        if self._plain and not self.connections and reason != "Keep alive timeout":
            self._now(f"The broker at {self.address} hangs up. If it wants TLS, use mqtts://")
        else:
            self._now(f"The broker at {self.address} doesn't answer. Matches are sent once it does")

    def _misconfigured(self, why: str) -> None:
        """Unlike a broker that is away, this won't mend itself, so the table is told."""
        self._faults.report(PART, why)
        self.trouble = f"The broker at {self.address}: {why}"
        self._changed()

    def _now(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.warning("%s", trouble or f"Linked to the broker at {self.address}")
        self.trouble = trouble
        self._changed()


def _password(settings: NightSettings) -> str:
    if not settings.password_file:
        return ""
    try:
        password = Path(settings.password_file).read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        raise BadSettings(f"The password file {settings.password_file} can't be read: {error}") from error
    if not password:
        raise BadSettings(f"The password file {settings.password_file} is empty")
    return password

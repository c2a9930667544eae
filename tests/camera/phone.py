"""A phone's camera app on loopback: an MJPEG stream of whatever it was last shown."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.camera.tabletop import FPS


@contextmanager
def phone_camera(jpeg=b"", password=None):
    """Set `jpeg` to change the picture, and `on` to stop and start it. `sent` counts frames."""
    phone = SimpleNamespace(jpeg=jpeg, on=True, sent=0)

    class App(BaseHTTPRequestHandler):
        def do_GET(self):
            if not phone.on or self.headers.get("Authorization") != password:
                self.send_error(503 if not phone.on else 401)
                return
            kinds = {"/video": "multipart/x-mixed-replace; boundary=f", "/shot.jpg": "image/jpeg"}
            self.send_response(200)
            self.send_header("Content-Type", kinds.get(self.path, "text/html"))
            self.end_headers()
            with suppress(OSError):
                while self.path == "/video" and phone.on:
                    self.wfile.write(b"--f\r\nContent-Type: image/jpeg\r\n\r\n%b\r\n" % phone.jpeg)
                    phone.sent += 1
                    time.sleep(1 / FPS - time.monotonic() % (1 / FPS))
                self.wfile.write(phone.jpeg * (self.path == "/shot.jpg"))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        phone.address = f"http://127.0.0.1:{server.server_port}/video"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield phone
        finally:
            phone.on = False
            server.shutdown()

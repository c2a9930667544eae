"""The table's camera, or the film that stands in for one. Nothing large is loaded until there is one."""

import threading
from typing import TYPE_CHECKING

from ...config import Camera as CameraSettings
from ...match.table import Table
from ...panel.panel import Panel

if TYPE_CHECKING:
    from .live import Camera


class CameraSlot:
    def __init__(self, settings: CameraSettings, table: Table, panel: Panel) -> None:
        self.source = settings.source
        self.camera: Camera | None = None
        self._table, self._panel, self._changing = table, panel, threading.RLock()
        if self.source:
            # OpenCV takes seconds to load on a Pi, and the table must not wait for it.
            self._opening = threading.Thread(target=self._open, args=[settings], name="camera", daemon=True)
            self._opening.start()

    def _open(self, settings: CameraSettings) -> None:
        from ...camera import CameraError, check_installed

        try:
            check_installed()
            from . import sources
            from .live import Camera
        except (CameraError, ImportError) as error:
            self._table.faults.report("Camera", str(error))
            return
        recorded = not (sources.is_address(self.source) or sources.is_device(self.source))
        self._put(
            Camera(
                lambda: sources.opened(self.source, settings.size), self._table, self._panel, once=recorded
            )
        )

    def show_film(self) -> None:
        """Starts the film's own match. Raises CameraError."""
        from ...camera import check_installed

        check_installed()
        from ...camera.film.example import Example
        from .live import Camera

        film = Example(self._table.library)
        with self._changing:
            self._put(None)
            self._table.submit(film.start)
            self._put(Camera(film.frames, self._table, self._panel, once=True))

    def _put(self, camera: "Camera | None") -> None:
        with self._changing:
            if self.camera:
                self.camera.close()
            self.camera = camera
            if camera:
                camera.start()

    def close(self) -> None:
        if self.source:
            self._opening.join()
        self._put(None)

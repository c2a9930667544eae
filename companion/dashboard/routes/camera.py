"""The camera's set-up page. Its picture needs the join code, and no frame is shown anywhere else."""

import base64
import io
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, render_template

from ...camera import CameraError
from ...games import GAMES
from ...games.engine.refusal import Refusal
from ...library import mats
from ..access import for_watching
from ..services import heavy, reply, services

if TYPE_CHECKING:
    from ...devices.camera.live import Camera, Look

routes = Blueprint("camera", __name__)


@routes.get("/camera")
@for_watching
def page() -> str:
    return render_template("camera.html")


@routes.get("/ui/camera")
def look() -> Response:
    slot, faults = services().camera, services().table.faults.value
    camera = slot and slot.camera
    newest = camera.look if camera else None
    return reply(
        {
            "set_up": bool(slot and (slot.source or camera)),
            "ended": bool(camera and camera.ended),
            "advice": newest.advice() if newest else [faults["Camera"]] if "Camera" in faults else [],
            "disagreements": [each.text for each in services().table.disagreements.value],
            "picture": _picture(camera, newest) if camera and newest else None,
        }
    )


def _picture(camera: "Camera", look: "Look") -> dict[str, object]:
    """With its outlines in the frame's own pixels."""
    from ...camera.seeing.outlines import in_frame, jpeg, square

    frame, to_frame, papers = look.frame, look.to_frame, camera.papers
    shown = {
        "image": f"data:image/jpeg;base64,{base64.b64encode(jpeg(frame)).decode()}",
        "width": frame.width,
        "height": frame.height,
        "mat": None,
    }
    if to_frame is None:
        return shown
    library = services().table.library
    cards = [
        (papers[each.key].face if each.key in papers else library.owner(each.code), each)
        for each in look.cards
        if not each.covered
    ]
    whole = [(0.0, 0.0), (mats.WIDTH, 0), (mats.WIDTH, mats.HEIGHT), (0, mats.HEIGHT)]
    mat = {
        "title": GAMES[look.game].title,
        "outline": in_frame(whole, to_frame),
        "marks": [
            {"seen": number in look.marks, "outline": in_frame(square(mark), to_frame)}
            for number, mark in enumerate(mats.MARKS)
        ],
        "cards": [
            {
                "name": face.name if face else "Unknown card",
                "outline": in_frame(card.pose.outline(), to_frame),
            }
            for face, card in cards
        ],
    }
    return {**shown, "mat": mat}


@routes.get("/ui/camera/mat/<game>/<paper>")
@heavy
def mat(game: str, paper: str) -> Response:
    from ...library.printing.mat_pages import write_mat

    if game not in mats.PLACES or paper not in ("poster", "a4", "letter"):
        abort(404, "There is no such mat")
    write_mat(made := io.BytesIO(), game, paper)
    return Response(made.getvalue(), mimetype="application/pdf")


@routes.post("/ui/camera/film")
@heavy
def film() -> Response:
    slot = services().camera
    if not (slot and services().virtual) or slot.source:
        abort(409, "The film is for a virtual table that has no camera")
    try:
        slot.show_film()
    except (CameraError, Refusal) as error:
        abort(409, str(error))
    return reply({"ok": True})

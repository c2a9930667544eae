"""Draws a scene for one display.

Figures and the message sit in fixed places, the message on the display's last two pages, so that a small
change touches few bytes. No figure reaches the top 16 rows, which two-colour panels set apart in yellow.
"""

from PIL import Image

from ...games.display.views import View
from ...games.engine.seats import SEATS, Seat, other
from . import font, overlays
from .canvas import HEIGHT, WIDTH, Canvas
from .scene import Objection, Scene, ScreenName

MESSAGE_LINES = 2
MESSAGE_WIDTH = WIDTH - 5
_LABELS = 10
_MESSAGE_TOP = HEIGHT - MESSAGE_LINES * font.LINE


def draw(scene: Scene, name: ScreenName, *, with_code: bool = True) -> Image.Image:
    canvas = Canvas()
    if scene.view and scene.only_for and scene.only_for != name:
        text = f"They are on {scene.view.seats[scene.only_for].name}'s display only."
        overlays.draw(canvas, Objection("HIDDEN CARDS", text, None), trouble=False, with_code=False)
    elif scene.overlay:
        overlays.draw(canvas, scene.overlay, trouble=scene.trouble, with_code=with_code)
    elif scene.view:
        if name == "stage":
            _stage(canvas, scene, scene.view)
        else:
            _seat(canvas, scene, scene.view, name)
        canvas.lines(scene.message, 0, _MESSAGE_TOP)
        if scene.more:
            canvas.text("▸", WIDTH - 1, HEIGHT - font.LINE, "right")
    return canvas.image


def _heading(canvas: Canvas, scene: Scene, left: str, right: str, *, lit: bool) -> None:
    left = scene.flash or left
    if scene.unsaved:
        left, right, lit = "DISK FAULT: NOT SAVING", "", True
    right = f"! {right}" if scene.trouble else right
    canvas.text(right, WIDTH - 3, 1, "right")
    canvas.text(left, 2, 1, room=WIDTH - 10 - font.width(right))
    if lit:
        canvas.invert(0, 9)


def _seat(canvas: Canvas, scene: Scene, view: View, seat: Seat) -> None:
    me, rival = view.seats[seat], view.seats[other(seat)]
    if view.winner:
        result = "YOU WIN" if view.winner == seat else view.result
        _heading(
            canvas,
            scene,
            result,
            "ALT: misread?" if scene.doubted else "ALT: rematch",
            lit=view.winner == seat,
        )
    elif view.attack and view.attack.defender == seat:
        _heading(canvas, scene, "ATTACKED", f"NEXT: take {view.attack.damage}", lit=True)
    else:
        whose = "YOUR TURN" if view.active == seat else f"{font.clip(rival.name, 44)}'s turn"
        _heading(canvas, scene, whose, view.stage.upper(), lit=view.active == seat)

    mine, theirs = (_at_stake(view, each) for each in (seat, other(seat)))
    canvas.text(f"{me.health}−{mine}?" if mine else view.health.upper(), 47, _LABELS, "right", room=48)
    health = font.figure(max(0, me.health - mine), 48, large=True, hollow=bool(mine))
    canvas.put(health, 47, 32 - health.height // 2, "right")
    _minor(canvas, 73, 36, "ENERGY", me.energy, "" if me.items is None else f"of {me.items}")
    _minor(canvas, 113, 29, rival.name, rival.health, f"−{theirs}?" if theirs else "")
    canvas.draw.point([(95, y) for y in range(_LABELS + 1, 46, 2)], 255)


def _minor(canvas: Canvas, x: int, room: int, label: str, number: int, below: str) -> None:
    canvas.text(label, x, _LABELS, "centre", room)
    canvas.put(font.figure(number, room), x, 22, "centre")
    canvas.text(below, x, 39, "centre", room)


def _at_stake(view: View, seat: Seat) -> int:
    return view.attack.damage if view.attack and view.attack.defender == seat else 0


def _stage(canvas: Canvas, scene: Scene, view: View) -> None:
    whose = view.result or f"{font.clip(view.seats[view.active].name, 44)}'s turn"
    _heading(canvas, scene, whose, f"Turn {view.turn}", lit=False)
    pitch = WIDTH // len(view.stages)
    for number, stage in enumerate(view.stages):
        left = number * pitch + WIDTH % pitch // 2
        box = (left + 1, 11, left + pitch - 2, 14)
        if stage in view.skipped:
            canvas.draw.point([(x, 13) for x in range(box[0], box[2], 3)], 255)
        else:
            canvas.draw.rectangle(box, fill=255 if stage == view.stage else 0, outline=255)
    word = font.lettering(view.stage.upper() if not view.winner else "OVER")
    canvas.put(word.resize((word.width * 2, word.height * 2)), WIDTH // 2, 19, "centre")
    left_score, right_score = (
        f"{font.clip(view.seats[seat].name, 34)}: {view.seats[seat].health}" for seat in SEATS
    )
    canvas.text(left_score, 0, 37, room=WIDTH // 2 - 2)
    canvas.text(right_score, WIDTH - 1, 37, "right", room=WIDTH // 2 - 2)
    canvas.rule(46)

"""Draws a scene for one display.

Figures and the message sit in fixed places, the message on the display's last two pages, so that a small
change touches few bytes. Only headings are in the top 16 rows, which two-colour panels show in yellow.
"""

from PIL import Image

from ..games.seats import SEATS, Seat, other
from ..games.view import View
from . import font, overlays
from .canvas import HEIGHT, WIDTH, Canvas
from .scene import Scene, ScreenName

MESSAGE_LINES = 2
MESSAGE_WIDTH = WIDTH - 5
_MESSAGE_TOP = HEIGHT - MESSAGE_LINES * font.LINE


def draw(scene: Scene, name: ScreenName, *, with_code: bool = True) -> Image.Image:
    canvas = Canvas()
    if scene.overlay:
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
        _heading(canvas, scene, result, f"Turn {view.turn}", lit=view.winner == seat)
    elif view.attack and view.attack.defender == seat:
        _heading(canvas, scene, "ATTACKED", f"NEXT: take {view.attack.damage}", lit=True)
    else:
        whose = "YOUR TURN" if view.active == seat else f"{font.clip(rival.name, 44)}'s turn"
        _heading(canvas, scene, whose, view.stage.upper(), lit=view.active == seat)

    mine, theirs = (_at_stake(view, each) for each in (seat, other(seat)))
    canvas.put(font.figure(max(0, me.health - mine), 50, large=True, hollow=bool(mine)), 47, 17, "right")
    canvas.text("ENERGY" if me.items is None else f"NRG /{me.items}", 73, 18, "centre", room=40)
    canvas.put(font.figure(me.energy, 36), 73, 29, "centre")
    canvas.text(rival.name, 113, 18, "centre", room=29)
    canvas.put(font.figure(rival.health, 28), 113, 29, "centre")
    canvas.draw.point([(95, y) for y in range(18, 45, 2)], 255)
    if theirs:
        canvas.text(f"−{theirs}?", 113, 10, "centre", room=29)
    if mine:
        canvas.text(f"was {me.health}", 73, 10, "centre", room=40)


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
    for seat, x, align in zip(SEATS, (0, WIDTH - 1), ("left", "right"), strict=True):
        player = view.seats[seat]
        score = f"{font.clip(player.name, 34)} {player.health}"
        canvas.text(score, x, 37, "left" if align == "left" else "right", room=WIDTH // 2 - 2)
    canvas.rule(46)

"""The screens that interrupt play. Menus and questions are framed, so they can't be taken for the game."""

from functools import lru_cache

from PIL import Image

from ...library.scan_jobs import Progress
from . import font
from .canvas import HEIGHT, WIDTH, Canvas
from .scene import Choice, Dial, Invitation, Join, Objection, Overlay

_ROW = 9
_FOOT = HEIGHT - _ROW
_INSIDE = WIDTH - 8
_LABEL = WIDTH - 18
_OBJECTION_LINES = 5


def draw(canvas: Canvas, overlay: Overlay, *, trouble: bool, with_code: bool) -> None:
    if isinstance(overlay, Join):
        _join(canvas, overlay, trouble=trouble, with_code=with_code)
    elif isinstance(overlay, Objection):
        _objection(canvas, overlay)
    elif isinstance(overlay, Progress):
        _job(canvas, overlay)
    elif isinstance(overlay, Choice):
        _choice(canvas, overlay)
    else:
        _dial(canvas, overlay)


def _fitted(text: str, most: int, room: int = _INSIDE) -> list[str]:
    lines = font.wrap(text, room) or [""]
    return lines if len(lines) <= most else [*lines[: most - 1], font.clip(" ".join(lines[most - 1 :]), room)]


@lru_cache(maxsize=16)
def _pages(text: str, most: int, room: int = _INSIDE) -> list[list[str]]:
    """Each has as many lines as the first, and all but the last end in “…”."""
    if len(lines := font.wrap(text, room) or [""]) <= most:
        return [lines]
    lines = font.wrap(text, room - font.width("…") - 1)
    pages = [lines[at : at + most] for at in range(0, len(lines), most)]
    return [*([*page[:-1], f"{page[-1]}…"] for page in pages[:-1]), pages[-1] + [""] * (-len(lines) % most)]


def _title_pages(title: str) -> list[list[str]]:
    return min(_pages(title, 3), _pages(title, 4), key=len)


def _below(title: list[str]) -> int:
    return len(title) * font.LINE + 2 + (len(title) > 1)


def _rows(title: str) -> int:
    return (_FOOT - 1 - _below(_title_pages(title)[0])) // _ROW


def _cursor_pages(choice: Choice) -> list[list[str]]:
    """The line under the cursor may take every row, so that it is read whole before NEXT takes it."""
    return _pages(choice.labels[choice.cursor], _rows(choice.title), _LABEL)


def has_pages(overlay: Choice | Dial | Objection) -> bool:
    if isinstance(overlay, Objection):
        return len(_pages(overlay.text, _OBJECTION_LINES)) > 1
    return len(_title_pages(overlay.title)) > 1 or (
        isinstance(overlay, Choice) and len(_cursor_pages(overlay)) > 1
    )


def _turned(pages: list[list[str]], page: int) -> list[str]:
    return pages[page % len(pages)]


def _frame(canvas: Canvas, title: str, foot: str, page: int = 0) -> int:
    """Gives the first row below the title."""
    lines = _turned(_title_pages(title), page)
    top = _below(lines)
    canvas.lines(lines, 4, 1 if len(lines) == 1 else 2)
    if len(lines) == 1:
        canvas.invert(0, top)
    else:
        canvas.rule(top - 1)
    canvas.draw.rectangle((0, 0, WIDTH - 1, _FOOT - 1), outline=255)
    canvas.text(foot, WIDTH // 2, _FOOT + 1, "centre")
    return top


def _choice(canvas: Canvas, choice: Choice) -> None:
    foot = "−/+ · NEXT ok · or scan it" if choice.takes_scan else "−/+ pick · NEXT ok · UNDO"
    foot = "−/+ · NEXT ok · or tilt it" if choice.takes_tilt else foot
    top = _frame(canvas, choice.title, foot, choice.page)
    rows = _rows(choice.title)
    top += (_FOOT + 1 - top - rows * _ROW) // 2
    chosen = _turned(_cursor_pages(choice), choice.page)
    shown = rows - len(chosen) + 1
    first, y = max(0, min(choice.cursor - (shown - 1) // 2, len(choice.labels) - shown)), top
    for number, label in enumerate(choice.labels[first : first + shown], first):
        lines = chosen if number == choice.cursor else [_shortened(label, _LABEL)]
        canvas.lines(lines, 9, y, _ROW)
        if number == choice.cursor:
            canvas.text("▸", 3, y)
            canvas.invert(y - 1, y + len(lines) * _ROW - 1, 2, WIDTH - 9)
        y += len(lines) * _ROW
    if first:
        canvas.text("▴", WIDTH - 3, top, "right")
    if first + shown < len(choice.labels):
        canvas.text("▾", WIDTH - 3, top + (rows - 1) * _ROW, "right")


def _shortened(label: str, room: int) -> str:
    """What follows a comma tells one copy from another, so it is the name that gives way."""
    name, comma, place = label.rpartition(", ")
    if not comma or font.width(label) <= room:
        return font.clip(label, room)
    place = font.clip(place, room - 30) if font.width(place) <= room - 30 else place[-13:]
    return f"{font.clip(name, room - font.width(f', {place}') - 1)}, {place}"


def _dial(canvas: Canvas, dial: Dial) -> None:
    top = _frame(canvas, dial.title, "−/+ set · NEXT ok · UNDO", dial.page)
    number = font.figure(dial.value, WIDTH - 28, large=_FOOT - top > 32)
    middle = (top + _FOOT) // 2
    canvas.put(number, WIDTH // 2, middle - number.height // 2, "centre")
    canvas.text("−", 5, middle - 4)
    canvas.text("+", WIDTH - 6, middle - 4, "right")


def _job(canvas: Canvas, job: Progress) -> None:
    keys = {"skip": "NEXT skip", "undo": "UNDO", "finish": "END done"}
    foot = " · ".join(keys[step] for step in job.steps if step in keys)
    _frame(canvas, font.clip(job.title, _INSIDE), "ALT+NEXT: rebind" if "rebind" in job.steps else foot)
    name, comma, copy = job.headline.rpartition(", ")
    canvas.lines(
        [f"▸ {font.clip(name, _INSIDE - 8)}", f"   {copy}"] if comma else _fitted(copy, 2), 4, 14, _ROW
    )
    canvas.lines(_fitted(job.note, 2), 4, 36)
    if job.warning:
        canvas.invert(34, _FOOT - 1, 1, WIDTH - 1)


def _objection(canvas: Canvas, objection: Objection) -> None:
    canvas.text(objection.heading, WIDTH // 2, 2, "centre")
    canvas.invert(0, 11)
    canvas.lines(_turned(_pages(objection.text, _OBJECTION_LINES), objection.page), 4, 13)
    if objection.can_insist is None:
        return
    canvas.rule(_FOOT - 1)
    foot = "ALT+NEXT: do it anyway" if objection.can_insist else "Nothing has changed"
    canvas.text(foot, WIDTH // 2, _FOOT + 1, "centre")


def _join(canvas: Canvas, join: Join, *, trouble: bool, with_code: bool) -> None:
    address, code = join.invitation
    canvas.put(_qr(join.invitation.link if with_code else Invitation(address, "").link), 0, 0)
    left, room = HEIGHT + 2, WIDTH - HEIGHT - 2
    host, _, port = address.rpartition(":")
    lines = [host, f":{port}"]
    if font.width(host) > room:
        cut = host.rfind(".", 0, 10) + 1 or 10
        lines = [host[:cut], f"{host[cut:]}:{port}"]
    canvas.text("! See phone" if trouble else "Scan to join", left, 1, room=room)
    for row, line in enumerate(lines):
        canvas.text(line, left, 16 + row * _ROW, room=room)
    canvas.text(f"Code {code}" if with_code else "Code hidden", left, 38, room=room)
    canvas.text(join.hint, left + room // 2, _FOOT + 1, "centre", room=room)
    canvas.invert(_FOOT, HEIGHT, left, WIDTH)


@lru_cache(maxsize=4)
def _qr(link: str) -> Image.Image:
    """Dark on lit, as cameras expect, filling the display's height."""
    import segno  # slow to load, and a table that resumes a match has no need of it yet

    matrix = segno.make(link, micro=False, error="l").matrix
    size = len(matrix)
    modules = Image.frombytes("L", (size, size), bytes(255 * (not dark) for row in matrix for dark in row))
    side = size * max(1, (HEIGHT - 4) // size)
    image = Image.new("1", (HEIGHT, HEIGHT), 255)
    image.paste(
        modules.resize((side, side), Image.Resampling.NEAREST).convert("1"), ((HEIGHT - side) // 2,) * 2
    )
    return image

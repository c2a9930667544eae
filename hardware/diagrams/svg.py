"""The few SVG shapes that the diagrams need."""

from html import escape

Point = tuple[float, float]

PAPER, INK, FAINT, WHITE = "#fbfaf6", "#22262b", "#6b727a", "#ffffff"


def element(tag: str, body: str = "", /, **attributes: object) -> str:
    pairs = (
        f'{name.strip("_").replace("_", "-")}="{f"{value:g}" if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {' '.join(pairs)}" + (f">{body}</{tag}>\n" if body else "/>\n")


def box(at: Point, width: float, height: float, fill: str, radius: float = 6, **more: object) -> str:
    x, y = at[0] - width / 2, at[1] - height / 2
    return element("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **more)


def disc(at: Point, radius: float, fill: str, **more: object) -> str:
    return element("circle", cx=at[0], cy=at[1], r=radius, fill=fill, **more)


def line(points: list[Point], colour: str, width: float, **more: object) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return element("polyline", points=path, fill="none", stroke=colour, stroke_width=width, **more)


def text(
    at: Point, words: str, size: int, fill: str = INK, anchor: str = "middle", *, bold: bool = False
) -> str:
    """Centred on `at` vertically."""
    weight = {"font_weight": "bold"} if bold else {}
    x, y = at[0], at[1] + round(size * 0.35)
    return element("text", escape(words), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor, **weight)


def group(kind: str, *shapes: str) -> str:
    return element("g", "\n" + "".join(shapes), class_=kind)


def page(title: str, width: int, height: int, *shapes: str) -> str:
    paper = box((width / 2, height / 2), width, height, PAPER, 12)
    return element(
        "svg",
        f"\n<title>{escape(title)}</title>\n{paper}{''.join(shapes)}",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        font_family="Helvetica, Arial, Liberation Sans, sans-serif",
        stroke_linejoin="round",
    )

"""The rules page, made from docs/rules.md so that there is one text."""

import re
from functools import cache

from flask import Blueprint, render_template
from markupsafe import Markup

from ..access import for_watching
from ..assets import ROOT

routes = Blueprint("rulebook", __name__)
_ROW = re.compile(r"<tr>(.*?)</tr>", re.DOTALL)
_CELL = re.compile(r"<t[hd]>(.*?)</t[hd]>", re.DOTALL)
_KINDS = {"The designer's rule": "designer", "Our ruling": "ruling"}


@routes.get("/rules")
@for_watching
def page() -> str:
    return render_template("rules.html", sections=_sections())


def rule_titles() -> dict[str, str]:
    return {number: title for title, number in re.findall(r"^\| (([BK]\d+) .+?) \|", _text(), re.MULTILINE)}


def _text() -> str:
    return (ROOT / "docs/rules.md").read_text(encoding="utf-8")


@cache
def _sections() -> dict[str, Markup]:
    """By title. The lines above the first are about the file, and are left out."""
    from markdown_it import MarkdownIt

    text = re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", _text())  # the other pages aren't served
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    parts = (part.partition("\n") for part in text.split("\n## ")[1:])
    return {
        title: Markup(re.sub(r"<table>.*?</table>", _entries, markdown.render(body), flags=re.DOTALL))
        for title, _, body in parts
    }


def _entries(table: re.Match[str]) -> str:
    """A phone is too narrow for a table, so each row becomes an entry whose cells carry their headings."""
    headings, *rows = (_CELL.findall(row) for row in _ROW.findall(table[0]))
    entries, title = [], ""
    for first, *cells in rows:
        title = first or title
        key = re.match(r"([BKG]\d+)\b|<code>(\w+)</code>$", first)
        fields = "".join(
            f'<div class="{_KINDS.get(heading, "")}"><dt>{heading}</dt><dd>{cell}</dd></div>'
            for heading, cell in zip(headings[1:], cells, strict=True)
            if cell
        )
        name = f' id="{key[1] or key[2]}"' if key else ""
        entries.append(f'<article{name}><p class="title">{title}</p><dl>{fields}</dl></article>')
    return "".join(entries)

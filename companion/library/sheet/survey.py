"""Looks through a workbook's XML before calamine does.

Calamine builds each tab as a full grid, so one far cell or huge repeat count would take all the memory and
end the process. It also gives an empty cell for a formula that failed or was never worked out.
"""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from xml.etree.ElementTree import Element, iterparse

from .model import LARGEST_FILE, MOST_CELLS, MOST_ROWS, TOO_LARGE, TOO_WIDE, Unreadable, check_reach

_FAILED = "its formula has failed; mend it in the spreadsheet"
_UNWORKED = "its formula was never worked out; open the file in a spreadsheet and save it again"
_MARKUP = 20  # bytes that a repeated cell would take at the least, written out
_LONGEST_REPEAT = 2**24  # a spreadsheet pads its last row out to its own edge, and no further
_ODS_BREAKS = {"line-break": "\n", "tab": " "}
_ODS_SPACES = {"s": " ", **_ODS_BREAKS}
_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)


@dataclass
class Findings:
    """About one tab. Rows count from 1 and columns from 0."""

    name: str = ""
    rows: int = 0
    columns: int = 0
    characters: int = 0
    spanned: int = 0
    missed: list[tuple[Sequence[int], Sequence[int], str, str]] = field(default_factory=list)  # text, flaw
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # top, bottom, column

    def fill(self, row: int, column: int, characters: int) -> None:
        self.characters += characters
        if row > self.rows or column >= self.columns:
            check_reach(row, column + 1, self.name)
            self.rows, self.columns = max(self.rows, row), max(self.columns, column + 1)

    def merge(self, top: int, bottom: int, column: int) -> None:
        if top < (bottom := min(bottom, MOST_ROWS)):
            self.merged.append((top, bottom, column))
            self.spanned += bottom - top


def survey(parts: Mapping[str, bytes]) -> dict[str, Findings]:
    """By tab name."""
    is_xlsx = any(_path(name) == "workbook.xml" for name in parts)
    tabs = list(_xlsx(parts) if is_xlsx else _ods(parts["content.xml"]))
    if sum(tab.rows * tab.columns + tab.spanned for tab in tabs) > MOST_CELLS:
        raise Unreadable(TOO_WIDE)
    if (
        sum(tab.characters for tab in tabs) > LARGEST_FILE
    ):  # a text is stored once, however many cells show it
        raise Unreadable(TOO_LARGE)
    return {tab.name: tab for tab in tabs}


def _parsed(xml: bytes, *events: Literal["start", "end"]) -> Iterator[tuple[str, Element]]:
    if b"<!DOCTYPE" in xml or b"\0" in xml:
        raise ValueError("no spreadsheet declares entities, and they can expand without end")
    return iterparse(io.BytesIO(xml), events)


def _elements(xml: bytes, *names: str) -> Iterator[tuple[str, Element]]:
    """Each is emptied after its turn, so that a large tab is never in memory whole."""
    for _, element in _parsed(xml, "end"):
        if (name := element.tag.rpartition("}")[2]) in names:
            yield name, element
            element.clear()


def _xlsx(parts: Mapping[str, bytes]) -> Iterator[Findings]:
    files = {_path(name): content for name, content in parts.items()}
    if len(files) < len(parts):
        raise ValueError("two parts have one name")
    lengths = []
    for name, element in _elements(files.get("sharedstrings.xml", b"<sst/>"), "si", "sst"):
        if name == "si":
            lengths.append(sum(map(len, element.itertext())))
        elif int(element.get("uniqueCount", 0)) > MOST_CELLS:
            raise Unreadable(TOO_WIDE)
    targets = {
        link.get("Id"): _path(link.get("Target", ""))
        for _, link in _elements(files["_rels/workbook.xml.rels"], "Relationship")
    }
    for _, sheet in _elements(files["workbook.xml"], "sheet"):
        link = {key.rpartition("}")[2]: value for key, value in sheet.items()}["id"]
        yield _xlsx_tab(sheet.attrib["name"], files[targets.pop(link)], lengths)


def _path(name: str) -> str:
    return name.lower().removeprefix("/").removeprefix("xl/")


def _xlsx_tab(name: str, xml: bytes, lengths: list[int]) -> Findings:
    tab, row = Findings(name), 0
    for tag, element in _elements(xml, "row", "mergeCell"):
        if tag == "mergeCell":
            first, _, last = element.attrib["ref"].partition(":")
            top, column = _place(first)
            tab.merge(top, _place(last or first)[0], column)
            continue
        row, column = int(element.get("r", row + 1)), -1
        space = element.tag.removesuffix("row")
        for cell in element:
            row, column = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, column + 1)
            if len(cell):
                value, kind = cell.findtext(f"{space}v", ""), cell.get("t")
                tab.fill(row, column, lengths[int(value)] if kind == "s" and value else 0)
                if kind == "e":
                    tab.missed.append(([row], [column], value, _FAILED))
                elif not value and kind != "str" and (formula := cell.findtext(f"{space}f")) is not None:
                    tab.missed.append(([row], [column], f"={formula}", _UNWORKED))
    return tab


def _place(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,4})([1-9][0-9]{0,9})", reference.upper())):
        raise ValueError(f"no such cell as {reference}")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1


def _ods(xml: bytes) -> Iterator[Findings]:
    tab, row, depth = Findings(), 1, 0
    for event, element in _parsed(xml, "start", "end"):
        if element.tag == f"{_TABLE}table":
            depth += 1 if event == "start" else -1
            if event == "start" and depth == 1:
                tab, row = Findings(element.get(f"{_TABLE}name", "")), 1
            elif depth == 0:
                yield tab
        elif element.tag == f"{_TABLE}table-row" and event == "end":
            down, column = _count(element, f"{_TABLE}number-rows-repeated"), 0
            for cell in element:
                across = _count(cell, f"{_TABLE}number-columns-repeated")
                _ods_cell(tab, cell, range(row, row + down), range(column, column + across))
                column += across
            row += down
            element.clear()


def _ods_cell(tab: Findings, cell: Element, rows: range, columns: range) -> None:
    tab.merge(rows[0], rows[0] + _count(cell, f"{_TABLE}number-rows-spanned") - 1, columns[0])
    formula = cell.get(f"{_TABLE}formula", "")
    valued = [value for key, value in cell.items() if key.startswith(_OFFICE)]
    if not (len(cell) or formula or valued):
        return
    spaces = sum(_count(space, f"{_TEXT}c") for space in cell.iter(f"{_TEXT}s"))
    size = spaces + sum(map(len, cell.itertext())) + len(cell.get(f"{_OFFICE}string-value", ""))
    tab.fill(rows[-1], columns[-1], (size + _MARKUP) * len(rows) * len(columns))
    text = "\n".join(map(_ods_text, cell.findall(f"{_TEXT}p")))
    if formula and not text and not valued and not len(cell):
        missed = (formula.removeprefix("of:"), _UNWORKED)
    elif any(key.endswith("}value-type") and value == "error" for key, value in cell.items()):
        missed = (text, _FAILED)
    elif text and (not valued or any(cell.find(f".//{_TEXT}{tag}") is not None for tag in _ODS_BREAKS)):
        missed = (text, "")  # calamine drops text that has no type, and joins words across these breaks
    else:
        return
    tab.missed.append((rows, columns, *missed))


def _ods_text(element: Element) -> str:
    inner = "".join(_ods_text(child) + (child.tail or "") for child in element)
    return _ODS_SPACES.get(element.tag.removeprefix(_TEXT), element.text or "") + inner


def _count(element: Element, attribute: str) -> int:
    count = int(element.get(attribute, 1))
    if not 0 < count <= _LONGEST_REPEAT:
        raise Unreadable(TOO_WIDE)
    return count

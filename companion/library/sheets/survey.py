"""Looks through a workbook's XML before calamine does.

Calamine builds each tab as a full grid, so one far cell or huge repeat count would take all the memory and
end the process. It also gives an empty cell for a formula that failed or was never worked out.
XML that calamine might read otherwise than we do is refused, since no spreadsheet writes it.
"""

import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from xml.etree.ElementTree import Element, iterparse

from .model import (
    LARGEST_TEXT,
    MOST_CELLS,
    MOST_FILLED,
    MOST_ROWS,
    TOO_FULL,
    TOO_LONG,
    TOO_WIDE,
    Unreadable,
    check_reach,
)

_FAILED = "its formula has failed; mend it in the spreadsheet"
_UNWORKED = "its formula was never worked out; open the file in a spreadsheet and save it again"
_MISSED_COST = 5  # filled cells: what remembering one that calamine misses takes in memory
_LONGEST_REPEAT = 2**24  # a spreadsheet pads its last row out to its own edge, and no further
_MOST_HELD = 40_000  # elements: a row filled to the edge of a spreadsheet
_ODS_BREAKS = {"line-break": "\n", "tab": " "}
_ODS_SPACES = {"s": " ", **_ODS_BREAKS}
_ODS_PREFIXES = {
    prefix: f"urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0" for prefix in ("office", "table", "text")
}
_OFFICE, _TABLE, _TEXT = (f"{{{space}}}" for space in _ODS_PREFIXES.values())
_USUAL_PARTS = {"officeDocument": "workbook.xml", "sharedStrings": "sharedstrings.xml"}
# A namespace is copied into every name that uses it.
_LONG_NAMESPACE = re.compile(rb"""xmlns[^\s=<]*+\s*+(?:=\s*+("[^"]{200}|'[^']{200}))?""")
_LONG_TAG = re.compile(rb"<[^<>]{200000}")


@dataclass
class Findings:
    """About one tab. Rows count from 1 and columns from 0."""

    name: str = ""
    rows: int = 0
    columns: int = 0
    characters: int = 0
    spanned: int = 0
    filled: int = 0
    missed: list[tuple[Sequence[int], Sequence[int], str, str]] = field(default_factory=list)  # text, flaw
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # top, bottom, column

    @property
    def load(self) -> int:
        return self.filled + _MISSED_COST * len(self.missed) + len(self.merged)

    def fill(self, row: int, column: int, characters: int, cells: int) -> None:
        self.characters += characters
        self.filled += cells
        if self.load > MOST_FILLED:
            raise Unreadable(TOO_FULL)
        if row > self.rows or column >= self.columns:
            check_reach(row, column + 1, self.name)
            self.rows, self.columns = max(self.rows, row), max(self.columns, column + 1)

    def merge(self, top: int, bottom: int, column: int) -> None:
        if top < (bottom := min(bottom, MOST_ROWS)):
            self.merged.append((top, bottom, column))
            self.spanned += bottom - top
            if self.spanned > MOST_CELLS:
                raise Unreadable(TOO_WIDE)


def survey(parts: Mapping[str, bytes]) -> dict[str, Findings]:
    """By tab name."""
    is_xlsx = any(_path(name) == "workbook.xml" for name in parts)
    tabs, load = [], 0
    for tab in _xlsx(parts) if is_xlsx else _ods(parts["content.xml"]):
        tabs.append(tab)
        if (load := load + tab.load + 1) > MOST_FILLED:
            raise Unreadable(TOO_FULL)
    if sum(tab.rows * tab.columns + tab.spanned for tab in tabs) > MOST_CELLS:
        raise Unreadable(TOO_WIDE)
    check_text(tabs)
    if len({tab.name for tab in tabs}) < len(tabs):
        raise ValueError("two tabs have one name")
    return {tab.name: tab for tab in tabs}


def check_text(tabs: Iterable[Findings]) -> None:
    """A text is stored once, however many cells show it."""
    if sum(tab.characters for tab in tabs) > LARGEST_TEXT:
        raise Unreadable(TOO_LONG)


def _parsed(
    xml: bytes, whole: Collection[str], prefixes: Mapping[str, str] | None = None
) -> Iterator[tuple[str, Element]]:
    """Each start and end. Only the elements named in `whole` keep their children, so little is in memory.

    Calamine knows some namespaces by their usual `prefixes` alone.
    """
    if b"<!DOCTYPE" in xml or b"\0" in xml:
        raise ValueError("no spreadsheet declares entities, and they can expand without end")
    if any(found[1] for found in _LONG_NAMESPACE.finditer(xml)) or _LONG_TAG.search(xml):
        raise ValueError("a namespace or a tag is too long")
    open_elements: list[Element] = []
    inside_whole = held = 0
    for event, found in iterparse(io.BytesIO(xml), ("start-ns", "start", "end")):
        if event == "start-ns":
            if any((found[0] == prefix) != (found[1] == space) for prefix, space in (prefixes or {}).items()):
                raise ValueError(f"the prefix {found[0]} has another meaning")
            continue
        yield event, found
        if event == "start":
            open_elements.append(found)
            inside_whole, held = inside_whole + (_name(found.tag) in whole), held + 1
            if held > _MOST_HELD:
                raise Unreadable(TOO_WIDE)
            continue
        open_elements.pop()
        inside_whole -= _name(found.tag) in whole
        if not inside_whole and open_elements:
            del open_elements[-1][:]
            held = len(open_elements)


@lru_cache
def _name(tag: str) -> str:
    return tag.rpartition("}")[2]


def _elements(xml: bytes, *names: str) -> Iterator[tuple[str, Element]]:
    """The first name's elements come with their children."""
    inside: set[str] = set()
    for event, element in _parsed(xml, names[:1]):
        if (name := _name(element.tag)) not in names:
            continue
        if event == "start" and name in inside:
            raise ValueError(f"one {name} is inside another")
        inside ^= {name}
        if event == "end":
            yield name, element


def _xlsx(parts: Mapping[str, bytes]) -> Iterator[Findings]:
    files = {_path(name): content for name, content in parts.items()}
    if len(files) < len(parts) or any(name.startswith("xl/") for name in files):
        raise ValueError("two parts have one name")
    lengths = []
    for name, element in _elements(files.get("sharedstrings.xml", b"<sst/>"), "si", "sst"):
        if name == "si":
            lengths.append(sum(map(len, element.itertext())))
        if max(len(lengths), int(element.get("uniqueCount", 0))) > MOST_FILLED:
            raise Unreadable(TOO_FULL)
    _targets(files.get("_rels/.rels", b"<none/>"))
    targets = _targets(files["_rels/workbook.xml.rels"])
    for _, sheet in _elements(files["workbook.xml"], "sheet"):
        link = {key.rpartition("}")[2]: value for key, value in sheet.items()}["id"]
        yield _xlsx_tab(sheet.attrib["name"], files[targets.pop(link)], lengths)


def _targets(xml: bytes) -> dict[str | None, str]:
    """By id. Calamine follows links that we don't, so those must lead where they always do."""
    targets = {}
    for _, link in _elements(xml, "Relationship"):
        targets[link.get("Id")] = target = _path(link.get("Target", ""))
        if _USUAL_PARTS.get(link.get("Type", "").rpartition("/")[2], target) != target:
            raise ValueError(f"{target} is out of its place")
    return targets


def _path(name: str) -> str:
    return name.lower().removeprefix("/").removeprefix("xl/")


def _xlsx_tab(name: str, xml: bytes, lengths: list[int]) -> Findings:
    tab, row, column = Findings(name), 1, -1
    for event, element in _parsed(xml, ["c"]):
        tag = _name(element.tag)
        if event == "start":
            if tag == "row":
                row = int(element.get("r", row))
        elif tag == "c":
            own, column = _place(element.attrib["r"]) if "r" in element.attrib else (row, column + 1)
            if len(element):
                _xlsx_cell(tab, element, own, column, lengths)
        elif tag == "row":
            row, column = row + 1, -1
        elif tag == "mergeCell":
            first, _, last = element.attrib["ref"].partition(":")
            top, left = _place(first)
            tab.merge(top, _place(last or first)[0], left)
    return tab


def _xlsx_cell(tab: Findings, cell: Element, row: int, column: int, lengths: list[int]) -> None:
    said = {_name(child.tag): child.text or "" for child in cell}
    value, kind = said.get("v", ""), cell.get("t")
    # Calamine takes an index that it can't read for the first text, however long that is.
    unclear = kind == "s" and (any(map(len, cell)) or value.strip("0123456789"))
    if row < 1 or len(said) < len(cell) or unclear:
        raise ValueError("a cell is malformed")
    inline = sum(map(len, cell.itertext())) - len(said.get("f", ""))
    tab.fill(row, column, lengths[int(value)] if kind == "s" and value else inline, bool(inline))
    if kind == "e":
        tab.missed.append(([row], [column], value, _FAILED))
    elif not value and kind != "str" and "f" in said:
        tab.missed.append(([row], [column], f"={said['f']}", _UNWORKED))


def _place(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,4})([1-9][0-9]{0,9})", reference.upper())):
        raise ValueError(f"no such cell as {reference}")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1


def _ods(xml: bytes) -> Iterator[Findings]:
    tab, row, depth = Findings(), 1, 0
    for event, element in _parsed(xml, ["table-row"], _ODS_PREFIXES):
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


def _ods_cell(tab: Findings, cell: Element, rows: range, columns: range) -> None:
    tab.merge(rows[0], rows[0] + _count(cell, f"{_TABLE}number-rows-spanned") - 1, columns[0])
    formula = cell.get(f"{_TABLE}formula", "")
    valued = [value for key, value in cell.items() if key.startswith(_OFFICE)]
    if not (len(cell) or formula or valued):
        return
    spaces = sum(_count(space, f"{_TEXT}c") for space in cell.iter(f"{_TEXT}s"))
    size = spaces + sum(map(len, cell.itertext())) + len(cell.get(f"{_OFFICE}string-value", ""))
    tab.fill(rows[-1], columns[-1], size * len(rows) * len(columns), len(rows) * len(columns))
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

"""Reads the tabs of an xlsx or ods workbook as text."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Sequence
from itertools import product
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .model import LARGEST_FILE, TOO_LARGE, Row, Tab, Unreadable
from .survey import Findings, check_text, survey

MOST_PARTS = 2000
_READ = (".xml", ".rels", "mimetype")  # and so not its pictures
_ODS_PARTS = ("mimetype", "content.xml", "META-INF/manifest.xml")
_DAMAGED = "It is damaged, or isn't an xlsx or ods workbook; open it in a spreadsheet and save it again"
_DATE = "the spreadsheet has made a date or time of it; format the column as text and type it again"
_FAULTS = (zipfile.BadZipFile, zlib.error, ParseError, CalamineError, EOFError, OSError, RuntimeError)


def read_tabs(data: bytes) -> list[Tab]:
    if len(data) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE)
    try:
        parts = _unzipped(data)
        findings = survey(parts)
        book = CalamineWorkbook.from_filelike(_zipped(parts))
        del parts
        tabs = [
            Tab(
                tab.name,
                _rows(book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False), findings[tab.name]),
                hidden=tab.visible != SheetVisibleEnum.Visible,
            )
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet
        ]
    except (*_FAULTS, ValueError, LookupError, OverflowError) as error:
        raise Unreadable(_DAMAGED) from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # a fault inside calamine; its class can't be imported
            raise Unreadable(_DAMAGED) from error
        raise
    check_text(findings.values())  # again, now that merged cells are filled in
    return tabs


def _unzipped(data: bytes) -> dict[str, bytes]:
    # zipfile takes ten times the size of a zip's list of files to hold it.
    if data.count(b"PK\x01\x02") > 5 * MOST_PARTS:
        raise Unreadable(TOO_LARGE)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [each for each in archive.infolist() if each.filename.lower().endswith(_READ)]
        if len(members) > MOST_PARTS or sum(member.file_size for member in members) > LARGEST_FILE:
            raise Unreadable(TOO_LARGE)
        parts = {}
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable(_DAMAGED)
            with archive.open(member) as part:
                parts[member.filename.replace("\\", "/")] = part.read(member.file_size)
    # Calamine tries each format in turn, and must not find a second that was never surveyed.
    return {name: parts[name] for name in _ODS_PARTS if name in parts} if "content.xml" in parts else parts


def _zipped(parts: dict[str, bytes]) -> io.BytesIO:
    """Calamine gets only what was measured and surveyed, since a zip can lie about its sizes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    packed.seek(0)
    return packed


def _rows(grid: Sequence[Sequence[object]], findings: Findings) -> list[Row]:
    rows: dict[int, Row] = {}

    def put(number: int, at: int, text: str, flaw: str) -> None:
        row = rows.get(number) or rows.setdefault(number, Row(number, [""] * findings.columns, {}))
        row.cells[at] = text
        if flaw:
            row.flaws[at] = flaw

    for number, values in enumerate(grid, 1):
        for at, value in enumerate(values):
            if value != "":
                is_date = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
                put(number, at, _text(value), _DATE if is_date else "")
    for numbers, places, text, flaw in findings.missed:
        for number, at in product(numbers, places):
            put(number, at, text, flaw)
    # A cell merged down over several cards belongs to each of them.
    for top, bottom, at in findings.merged:
        if top in rows and at < findings.columns:
            for number in rows.keys() & range(top + 1, bottom + 1):
                findings.characters += len(rows[top].cells[at])
                put(number, at, rows[top].cells[at], rows[top].flaws.get(at, ""))
    return [rows[number] for number in sorted(rows)]


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.15g}"  # all that a spreadsheet shows, so 0.1 * 3 * 10000 is 3000
    return f"{text}0" if text[-4:-3] == "." else text  # 2.125 must not pass for two thousand and more

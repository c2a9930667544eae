"""Files at or near each upload's limits, in the shapes that cost the most memory."""

import csv
import io
import itertools
import json
import zipfile
from xml.sax.saxutils import escape

from PIL import Image

from companion.library.sheets.model import LARGEST_FILE, LARGEST_TEXT, MOST_CARDS, MOST_FILLED
from tests.bench import stock
from tests.library.sheets.test_workbooks import FIRST_TAB, parts_of

WITH_ART = 250


def saved(picture, kind, **options):
    out = io.BytesIO()
    picture.save(out, kind, **options)
    return out.getvalue()


def scene(width, height, grain=4):
    """Coloured blotches, with no code in them."""
    bands = [Image.effect_noise((width // grain, height // grain), 70) for _ in "RGB"]
    return Image.merge("RGB", bands).resize((width, height), Image.Resampling.BILINEAR)


def pictures():
    """The largest of each kind."""
    clear = scene(3600, 3600, 64).convert("RGBA")
    clear.putalpha(200)
    return {
        "12.jpg": saved(scene(4032, 3024), "JPEG", quality=92),
        "64.jpg": saved(scene(8400, 7600, 8), "JPEG", quality=85),
        "progressive.jpg": saved(scene(3600, 3600), "JPEG", progressive=True),
        "full-colour.jpg": saved(scene(2940, 2940), "JPEG", progressive=True, subsampling=0),
        "clear.png": saved(clear, "PNG", compress_level=3),
        "unreduced.png": saved(scene(2800, 2800, 64), "PNG", compress_level=3),
        "art.webp": saved(scene(1800, 1800), "WEBP", method=0),
    }


def zipped(members, compression=zipfile.ZIP_STORED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def card_rows(count):
    """With accents, so that the encoding has to be worked out."""
    rows = list(csv.DictReader(io.StringIO(stock.sheet(count).decode("utf-8-sig"))))
    return [{**row, "name": f"É{row['name']}", "flavour": "Déjà vu. " * 6} for row in rows]


def as_csv(rows, encoding="utf-8"):
    out = io.StringIO()
    writer = csv.DictWriter(out, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode(encoding, "replace")


def as_workbook(rows):
    """As many of the rows as fit."""
    parts, xml, size = parts_of("libreoffice.xlsx"), [], 100_000
    for row in rows:
        cells = (f'<c t="inlineStr"><is><t>{escape(cell)}</t></is></c>' if cell else "<c/>" for cell in row)
        line = f"<row>{''.join(cells)}</row>".encode()
        if (size := size + len(line)) > LARGEST_FILE:
            break
        xml.append(line)
    root = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    parts |= {name: root + b"</worksheet>" for name in parts if name.startswith("xl/worksheets/sheet")}
    parts[FIRST_TAB] = root + b"<sheetData>" + b"".join(xml) + b"</sheetData></worksheet>"
    return zipped(parts, zipfile.ZIP_DEFLATED)


def numbers(size):
    row = ",".join(str(1000 + column) for column in range(20)) + "\n"
    return ("name,kind,cost\n" + row * (size // len(row) - 1)).encode()


def refused_sheets():
    wrong = "name,kind,cost,fury\n" + "".join(f"Ogre {n},Sold{n},x{n},y{n}\n" for n in range(MOST_CARDS))
    return [numbers(size) for size in (9_000_000, LARGEST_TEXT, MOST_FILLED * 5 - 1000)] + [wrong.encode()]


def set_of_art():
    return {f"{number}.jpg": saved(scene(700, 560), "JPEG") for number in range(WITH_ART)}


def bundle(rows, art):
    """The whole library, whose first cards have these pictures."""
    named = zip(rows, itertools.chain(art, itertools.repeat("")), strict=False)
    return zipped({"cards.csv": as_csv([{**row, "art": name} for row, name in named]), **art})


def long_match(export, size, uid):
    """An exported match, with its last move repeated."""
    record = json.loads(export)
    last = record["moves"][-1]
    record["moves"] += [last] * ((size - len(export)) // len(json.dumps(last, separators=(",", ":"))) - 50)
    return json.dumps({**record, "uid": f"{uid:032x}"}, separators=(",", ":")).encode()

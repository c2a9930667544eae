"""Lists every stored type with its tag, and its fields' stored names, types and defaults.

After adding to format 2, run `python -m tests.formats.shapes`. It adds to shapes.txt and never removes.
"""

from pathlib import Path

import msgspec
from msgspec import NODEFAULT, inspect

from companion.games.abilities.tree import Line
from companion.match import records
from companion.storage import codecs
from companion.storage.format_2.tallies import Tally
from companion.storage.nights import Night

PINNED = Path(__file__).with_name("shapes.txt")
CODECS = [*codecs.CARDS.values(), *codecs.STATES.values(), codecs.DECKS, codecs.EVENTS]
ROOTS = {
    "1": [codec.first for codec in CODECS],
    "2": [*(codec.second for codec in CODECS), Tally, Line, records.Record, records.RecordedBookmark, Night],
}


def alternatives(shape, found):
    """Each thing that it may be, as JSON sees it. The structs on the way are added to `found`."""
    match shape:
        case inspect.Metadata():
            return alternatives(shape.type, found)
        case inspect.UnionType():
            return [each for part in shape.types for each in alternatives(part, found)]
        case inspect.LiteralType():
            return list(map(repr, shape.values))
        case inspect.CollectionType():
            return [f"[{each}]" for each in alternatives(shape.item_type, found)]
        case inspect.TupleType():
            return [f"[{', '.join('|'.join(alternatives(part, found)) for part in shape.item_types)}]"]
        case inspect.DictType():
            return [f"{{{each}}}" for each in alternatives(shape.value_type, found)]
        case inspect.StructType():
            found.append(shape)
            return [name_of(shape)]
    return [type(shape).__name__.removesuffix("Type").lower()]


def name_of(struct):
    return struct.tag if isinstance(struct.tag, str) else struct.cls.__name__


def default_of(field):
    value = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return "required" if field.required else msgspec.json.encode(value, order="sorted").decode()


def shapes():
    lines = set()
    for number, roots in ROOTS.items():
        waiting, seen = [], set()
        for root in inspect.multi_type_info(roots):
            alternatives(root, waiting)
        while waiting:
            if (struct := waiting.pop()).cls not in seen:
                seen.add(struct.cls)
                name = f"{number} {name_of(struct)}"
                required = sorted(field.encode_name for field in struct.fields if field.required)
                lines.add(f"{name} tag={struct.tag_field}:{struct.tag} needs={','.join(required)}")
                for field in struct.fields:
                    kinds = alternatives(field.type, waiting)
                    lines |= {f"{name}.{field.encode_name} = {default_of(field)} : {kind}" for kind in kinds}
    return lines


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | shapes())), encoding="utf-8")

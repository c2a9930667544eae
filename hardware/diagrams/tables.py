"""A sheet of the pin map as a Markdown table, to tick off while wiring."""

from .pinmap import Sheet, legend


def table(sheet: Sheet, signals: dict[int, str]) -> str:
    wires = [
        *((part.name, name, pin) for part in sheet.parts.values() for name, pin in part.wires.items()),
        *((f"{legend(name)} button", "one leg", pin) for name, pin in sheet.buttons.items()),
        ("Every button", "other leg", sheet.button_ground),
    ]
    rows = (f"| {part} | {terminal} | {pin} | {signals[pin]} |\n" for part, terminal, pin in wires)
    return "| Part | Terminal | Header pin | Signal |\n|---|---|--:|---|\n" + "".join(rows)

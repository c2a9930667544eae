"""Decks: building and storing them, and reading deck lists."""

from .building import (
    MOST_COPIES,
    Edit,
    Version,
    adjust,
    check_successor,
    checked_name,
    find,
    from_sheet,
    listed,
    present,
    remove,
    remove_as_seen,
    report,
    save,
    save_edit,
)

__all__ = [
    "MOST_COPIES",
    "Edit",
    "Version",
    "adjust",
    "check_successor",
    "checked_name",
    "find",
    "from_sheet",
    "listed",
    "present",
    "remove",
    "remove_as_seen",
    "report",
    "save",
    "save_edit",
]

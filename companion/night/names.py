"""Tables' names, which also stand in addresses, topics and folders' names."""

import re

from ..games.engine.text import one_line

FIRST = "main"
LONGEST = 24
RULE = f"A table's name is up to {LONGEST} letters, digits, spaces, dashes and underscores"
_NAME = re.compile(r"\w[\w -]*")


class Declined(Exception):
    """One line for the host. Whatever raises this has changed nothing."""


class BadName(Declined):
    pass


def is_name(text: str) -> bool:
    return len(text) <= LONGEST and bool(_NAME.fullmatch(text)) and text == one_line(text)


def checked(typed: str) -> str:
    if not is_name(name := one_line(typed)):
        raise BadName(RULE)
    return name


def order(name: str) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(LONGEST), key(name))


def key(name: str) -> str:
    """As it is compared, and as it stands in a topic."""
    return name.lower()

"""The manual agrees with the product."""

import json
import re
from pathlib import Path

from companion.games import GAMES
from companion.match.notation import TABLE_FORMS
from tests.support.rig import table_in_memory

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8").replace("\\|", "|")
LONG_LISTS = {
    "boost CARD ": "TRAIT",
    "modify ": "TRAIT",
    "identify CARD ": "PILE",
    "put CARD ": "PLACE",
    "from=": "PILE",
    "skip ": "STAGE",
}


def example(language):
    return re.search(rf"```{language}\n(.*?)```", REFERENCE, re.DOTALL)[1]


def test_the_reference_gives_every_command_as_the_parser_takes_it():
    forms = [*TABLE_FORMS.values(), *(form for game in GAMES.values() for form in game.forms.values())]
    wanted = {form.usage for form in forms}
    for words, name in LONG_LISTS.items():
        wanted = {re.sub(rf"(?<={words})[^\s\]]+", name, usage) for usage in wanted}
    for mechanics in (game.vocabulary.mechanics for game in GAMES.values()):
        wanted |= {*mechanics.traits, *mechanics.player_traits, *mechanics.costs}
    assert {usage for usage in wanted if f"`{usage}`" not in REFERENCE} == set()


def test_its_examples_are_real():
    table = table_in_memory()
    state = table.submit(*example("text").splitlines(), "p1 play S2").state
    shown = json.loads(example("json"))
    assert (list(state), list(state["p1"])) == (list(shown), list(shown["p1"]))
    assert list(state["p1"]["soldiers"][0]) == list(shown["p1"]["soldiers"][0])


def test_every_link_leads_somewhere():
    pages = [
        ROOT / "README.md",
        *(page for folder in ("docs", "hardware", "firmware") for page in (ROOT / folder).glob("*.md")),
    ]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 20
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []

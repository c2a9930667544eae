"""A line of notation is a command or a G refusal, and a command prints back to its line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import GAMES
from companion.games.engine.commands import Command, Ref
from companion.games.engine.refusal import Refusal
from companion.match.notation import Late, is_blank, parse, read

BARRENIA, KAIJU = GAMES["barrenia"], GAMES["kaiju"]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def refusal(line, game=BARRENIA):
    with pytest.raises(Refusal) as caught:
        parse(line, game)
    return caught.value


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  NEXT  # a comment", Command("next")),
        ("undo 3", Command("undo", number=3)),
        ("P2 Life −12", Command("life", "p2", change=-12)),
        ('p1 play "Reef  Corsair"@3', Command("play", "p1", Ref("Reef Corsair", 3))),
        ("p1 play “No. #1”", Command("play", "p1", Ref("No. #1"))),
        ("p1 play Creator's", Command("play", "p1", Ref("Creator's"))),
        (
            "force p1 attack ? FURY=3000",
            Command("attack", "p1", Ref("?"), options={"fury": "3000"}, forced=True),
        ),
        (
            "p1 activate H3 ON H1@1 W2@P2.r3b",
            Command("activate", "p1", Ref("H3"), targets=(Ref("H1", 1), Ref("W2", 3, "p2", True, "b"))),
        ),
        (
            'new Kaiju p1.name="Bo Li" p2.name=a@1',
            Command("new", word="kaiju", options={"p1.name": "Bo Li", "p2.name": "a@1"}),
        ),
    ],
)
def test_a_line_is_read(line, command):
    assert parse(line, BARRENIA) == command


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("", "A command is needed"),
        ("force p1", "A command is needed"),
        ("p1 atack S1", "did you mean “attack”?"),
        ("p1 learn A1", "belongs to Kaiju"),
        ("play S1", "Say whose"),
        ("p1 next", "belongs to no seat"),
        ("p1 play", "Something is missing"),
        ("p1 play Reef Corsair", "a name with spaces needs quotes"),
        ('p1 play "Reef', "A quote is left open"),
        ("p1 life 3", "pN life ±N"),
        ("p1 life +1000001", "up to 1,000,000"),
        ("p1 attack S1 fury=1", "for an unscanned card"),
        ("p1 attack ? fury=lots", "takes a whole number"),
        ("p1 attack ? cost=1", "takes no “cost=”"),
        ("p1 boost S1 fury +1 lasts=ever", "takes “turn”"),
        ("new barrenia first=p1 first=p2", "given twice"),
        ("new chess", "barrenia|kaiju"),
        ("next\nnext", "one command at a time"),
        ("p1 play S\x00", "control characters"),
        ("next " + "x" * 1000, "up to 1000 characters"),
    ],
)
def test_a_malformed_line_is_told_how_to_mend(line, hint):
    found = refusal(line)
    assert found.rule == "G4"
    assert hint in found.reason


@pytest.mark.parametrize(
    ("line", "rule"), [("next", "G1"), ("p1 belly -1", "G1"), ("p1 life", "G4"), ("dance", "G4")]
)
def test_without_a_match_a_command_is_still_told_from_nonsense(line, rule):
    assert refusal(line, None).rule == rule


@pytest.mark.parametrize(
    ("line", "late"),
    [
        ("late p1 scan S1", Late(None, Command("scan", "p1", Ref("S1")))),
        (" LATE  2 force next # missed", Late(2, Command("next", forced=True))),
    ],
)
def test_late_is_read_and_prints_back(line, late):
    assert read([line, str(late)], BARRENIA) == (late, late)


def test_comments_and_empty_lines_are_blank():
    assert [is_blank(line) for line in ("", " \t", " # next", "next # now")] == [True, True, True, False]


names = st.text(st.sampled_from("aZ9é _-.'\"“”\\#@=?/"), min_size=1, max_size=8) | st.sampled_from(
    ["on", "force", "p1"]
)
names = names.map(lambda name: " ".join(name.split())).filter(bool)
refs = st.builds(Ref, names) | st.builds(
    Ref,
    names,
    st.integers(0, 99),
    st.sampled_from([None, "p1", "p2"]),
    st.booleans(),
    st.sampled_from(["", "b"]),
)


@seeded
@given(card=refs, targets=st.lists(refs, max_size=3), forced=st.booleans(), name=names)
def test_any_name_prints_back(card, targets, forced, name):
    for command in (
        Command("play", "p1", card, targets=tuple(targets), forced=forced),
        Command("new", word="kaiju", options={"p1.name": name}),
    ):
        assert parse(str(command), KAIJU) == command


@seeded
@given(
    game=st.sampled_from([None, BARRENIA, KAIJU]),
    lead=st.sampled_from(["", "p1 play ", "p1 energy ", "new kaiju ", "bookmark note=", "undo "]),
    text=st.text(max_size=20) | st.text("p1 on@=\"'\\#+-?", max_size=12),
)
def test_any_line_is_a_command_or_a_refusal(game, lead, text):
    try:
        command = parse(lead + text, game)
    except Refusal as error:
        rule = error.rule
    else:
        rule = None
        assert parse(str(command), game) == command
    assert rule in (None, "G1", "G4")

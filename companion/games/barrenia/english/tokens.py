"""What a token is made of in Barrenia."""

from typing import Any

from msgspec.structs import replace

from ...abilities.language.english.drafts import (
    SUBJECT,
    Steps,
)
from ...abilities.language.english.lexicon import Profile
from ...abilities.language.english.patterns import Rules
from ...abilities.language.english.sentences import Sentence
from ...abilities.language.english.tails import Tail
from ...abilities.tree import (
    Create,
    Selector,
)

RULES = rules = Rules()

rules.add(
    "token_part",
    "<number> fury/power | fury/power [of | :] <number>",
    lambda number: Create("", figures=(("fury", number),)),
)
rules.add("token_part", "<family>", lambda family: Create("", family=family))
rules.add("token_part", "<species> [type]", lambda species: Create("", species.title(), species=species))
rules.add(
    "token_part",
    "<many_species>",
    lambda many_species: Create("", many_species.title(), species=many_species),
)
rules.add("token_part", "<coined> | <quoted>", lambda coined, quoted: Create("", coined or quoted), 3)
rules.table(
    "token_part",
    {
        "rested | resting | tapped": Create("", rested=True),
        "SOLDIER | SOLDIERS | cost 0 | 0 cost | no effect~": Create(""),
    },
)
rules.add("token_parts", "<token_part>", lambda token_part: token_part)
rules.add(
    "token_parts",
    "<token_parts> [, | _slash] <token_part>",
    lambda token_parts, token_part: _both(token_parts, token_part),
)
rules.add(
    "token_rest",
    "[with | each with | that has/have | , | :] <token_parts> [each]",
    lambda token_parts: replace(token_parts, name=""),
)
rules.add(
    "token_rest", "named/called (<title> | <quoted>)", lambda title, quoted: Create("", f"={title or quoted}")
)
rules.add("token_rest", "(with | that | which | and) [THIS_CARD] <power>", lambda power: _with_traits(power))
rules.add(
    "token_rest",
    "<token_rest> [, | and] <more:token_rest>",
    lambda token_rest, more: _both(token_rest, more),
    1,
)


def _with_traits(power: tuple[Any, ...]) -> Create | None:
    plain = all(
        getattr(step, "target", None) == Selector(SUBJECT) and step == type(step)(step.target, step.trait)
        for step in power
    )
    return Create("", traits=tuple(sorted(step.trait for step in power))) if plain else None


def _both(one: Create, other: Create) -> Create | None:
    """A name that begins with “=” was given as such, and takes the place of one made of its Species."""
    if (
        (one.figures and other.figures)
        or (one.family and other.family)
        or (one.species and one.species == other.species)
    ):
        return None
    given = [name for name in (one.name, other.name) if name.startswith("=")]
    return Create(
        "",
        given[0] if given else f"{one.name} {other.name}".strip(),
        one.figures or other.figures,
        one.family or other.family,
        "/".join(filter(None, (one.species, other.species))),
        tuple(sorted({*one.traits, *other.traits})),
        rested=one.rested or other.rested,
    )


@rules.on("token", "[<token_parts>] token~ [<token_rest>]")
def _token(token_parts: Create | None, token_rest: Create | None) -> Create | None:
    token = _both(token_parts or Create(""), token_rest or Create(""))
    name = token.name.removeprefix("=") if token else ""
    return token and replace(token, noun="soldier", name="" if name.lower() == token.species else name)


@rules.on(
    "sentence",
    "((the | each | that | these | those) token~ | it | they) (is/are [a]"
    " | has/have) <token_parts> [<token_rest>] [.]",
    cost=1,
)
def _token_described(token_parts: Create, token_rest: Create | None) -> Sentence | None:
    more = _both(replace(token_parts, name=""), token_rest or Create(""))
    return Sentence(amends=Tail(_described, more)) if more and more.figures else None


def _described(steps: Steps, more: Create, card: Profile) -> Steps | None:
    made = steps[0]
    if not isinstance(made, Create) or not (token := _both(made, more)):
        return None
    return (replace(token, noun=made.noun, count=made.count, who=made.who),)


@rules.on("token", "<token_parts> [<token_rest>]", cost=3)
def _unnamed_token(token_parts: Create, token_rest: Create | None, before: tuple[str, ...]) -> Create | None:
    """“Summon a 1000 Fury Drone”: a card would have to come from somewhere."""
    if before[-1:] not in (("a",), ("1",)) and not token_parts.species:
        token_parts = replace(token_parts, name=token_parts.name.removesuffix("s"))
    makes = {"summon", "summons", "create", "creates", "spawn", "make"} & set(before[-3:]) or "fill" in before
    return (
        _token(token_parts, token_rest)
        if makes and token_parts.name and (token_parts.figures or (token_rest and token_rest.figures))
        else None
    )


rules.table(
    "arrival",
    {
        "in REST_STANCE | rested | resting | tapped | exhausted | suspended": frozenset({"rested"}),
        "in BATTLE_STANCE": frozenset({"ready"}),
        (
            "in/into/to/on (a | your | 1 of your"
            " | any) [EMPTY] soldier zone~ [you control | on your field/side]"
            " | in/into/to EMPTY soldier zones"
        ): frozenset({"field"}),
    },
)

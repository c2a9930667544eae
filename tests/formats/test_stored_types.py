"""What is stored has names of its own, and carries all that the games keep."""

import random

import pytest
from msgspec import Struct, defstruct, field, inspect

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.games.engine.events import Event
from companion.storage import codecs
from companion.storage.format_2.stored import Stored, Whole, stores
from tests.formats import shapes


def test_no_stored_name_default_or_tag_has_changed():
    assert sorted(shapes.pinned() - shapes.shapes()) == [], "that takes a new format, and a migration"


def test_everything_stored_is_pinned():
    assert sorted(shapes.shapes() - shapes.pinned()) == [], "run python -m tests.formats.shapes"


def any_value(shape, dice):
    match shape:
        case inspect.Metadata():
            return any_value(shape.type, dice)
        case inspect.UnionType():
            return any_value(dice.choice(shape.types), dice)
        case inspect.StructType():
            return shape.cls(**{each.name: any_value(each.type, dice) for each in shape.fields})
        case inspect.CollectionType():
            items = [any_value(shape.item_type, dice) for _ in range(dice.randrange(3))]
            return items if isinstance(shape, inspect.ListType) else tuple(items)
        case inspect.DictType():
            return {any_value(shape.key_type, dice): any_value(shape.value_type, dice) for _ in range(2)}
        case inspect.LiteralType():
            return dice.choice(shape.values)
        case inspect.IntType():
            return dice.choice([shape.ge or 0, dice.randint(1, 99)])
    plain = {"Str": ["", "é", "b", "a"], "Bool": [False, True], "Float": [0.0, 0.25], "None": [None]}
    return dice.choice(plain[type(shape).__name__.removesuffix("Type")])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_value_of_the_games_types_comes_back_the_same(game):
    dice = random.Random(0)
    kinds = inspect.multi_type_info([game.state_type, game.card_type, list[Event], Deck])
    for _ in range(200):
        state, card, events, deck = (any_value(shape, dice) for shape in kinds)
        text = codecs.write_state(game, state)
        assert codecs.read_state(game, text) == state
        assert repr(codecs.read_card(game, codecs.write_card(game, card))) == repr(card)
        assert codecs.read_events(codecs.write_events(events), text) == events
        assert codecs.read_decks(codecs.write_decks({"p2": deck})) == {"p2": deck}


class Live(Struct):
    stunned_until: int = 0


def test_a_field_that_is_renamed_in_the_games_alone_stops_the_program():
    with pytest.raises(TypeError, match="paralyzed_until, stunned_until"):
        stores(Live)(defstruct("Piece", [("paralyzed_until", int, 0)], bases=(Stored,)))


def test_a_field_that_is_renamed_in_both_keeps_its_stored_name():
    class Old(Struct):
        paralyzed_until: int = 0

    @stores(Live)
    class New(Whole):
        stunned_until: int = field(default=0, name="paralyzed_until")

    codec = codecs.Codec(Old, New)
    assert codec.write(Live(4)) == '{"format":2,"paralyzed_until":4}'
    assert codec.decode('{"paralyzed_until":4}') == codec.decode(codec.write(Live(4))) == New(4)


def test_a_cards_text_does_not_depend_on_the_order_of_its_fields():
    game = GAMES["barrenia"]
    card = game.card_type(id="S1", name="Imp", kind="soldier", cost=1, fury=500, art="imp.png")
    assert codecs.write_card(game, card) == (
        '{"art":"imp.png","cost":1,"format":2,"fury":500,"id":"S1","kind":"soldier","name":"Imp"}'
    )


def test_a_value_that_cannot_be_stored_is_not_taken_for_damage():
    with pytest.raises(TypeError, match="can't be stored"):
        codecs.write_events([Event("hit", "", amount="1")])

"""What the bots may see, which moves they find, and that no card stops them."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from companion.games import GAMES, Catalog, play
from companion.games.engine.agenda import copied
from companion.games.engine.cards import Deck
from companion.games.engine.commands import Command, Ref
from companion.games.engine.refusal import Refusal
from companion.games.engine.seats import SEATS, other
from companion.library.sheets import read_sheet
from companion.simulation.bots import BOTS
from companion.simulation.bots.choices import dealers_answer, deciding
from companion.simulation.bots.playing import LONGEST_TURN
from companion.simulation.bots.sight import Sight
from companion.simulation.dealer import Deal, outcomes, play_match
from companion.simulation.transcript import transcript
from tests.simulation.dealing import BARRENIA, KAIJU, mirror, wins, worded_deal

WORDED_DEALS = {"barrenia": 18, "kaiju": 12}


def choice(bot, deal, state):
    listed = {seat: deal.listed(seat) for seat in SEATS}
    sight = Sight(deal.game, deal.cards, deciding(state), listed, Random(1))
    sight.look(state)
    return next(
        each for each in BOTS[bot].player(sight)() if not play.refusal_of(deal.game, state, deal.cards, each)
    )


def with_other_hidden_cards(state, random):
    """Both decks are shuffled, and the other hand is dealt again."""
    changed, seat = copied(state), deciding(state)
    rival = changed[other(seat)]
    unseen, held = rival.hand.known + rival.deck.known, len(rival.hand)
    random.shuffle(unseen)
    rival.hand.known, rival.deck.known = unseen[:held], unseen[held:]
    random.shuffle(changed[seat].deck.known)
    return changed


def decisions(deal):
    """But for those in which an ability is showing hidden cards."""
    for state, _, _ in outcomes(deal, play_match(deal).steps):
        showing = state.effects and (state.effects[0].looked or any(each.pile for each in state.departed))
        asked = state.question and (dealers_answer(state.question) or showing or state.question.private)
        if not state.winner and not asked:
            yield state


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("bot", "every"), [("quick", 1), ("searching", 9)])
def test_other_hidden_cards_give_the_same_choice(game, bot, every):
    verbs, random = set(), Random(0)
    for deal in (mirror(game, 3), worded_deal(game, 1), worded_deal(game, 2)):
        for state in list(decisions(deal))[::every]:
            made = choice(bot, deal, state)
            assert choice(bot, deal, with_other_hidden_cards(state, random)) == made
            verbs.add(made.verb)
    assert len(verbs) >= 3


def test_a_bot_that_could_see_the_hidden_cards_would_be_caught(monkeypatch):
    monkeypatch.setattr(Sight, "_filled", lambda self, state, guesses: state)
    deal, random = mirror("kaiju", 4), Random(0)
    assert any(
        choice("searching", deal, state) != choice("searching", deal, with_other_hidden_cards(state, random))
        for state in decisions(deal)
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_default_bot_beats_random_play(game):
    """`make bench` measures by how much."""
    assert wins(game, "quick", "random", range(12)) >= 20


@pytest.mark.parametrize("game", GAMES)
def test_the_searching_bot_has_a_mind_of_its_own(game):
    quick, searching = (play_match(mirror(game, 1), (bot, "quick")) for bot in ("quick", "searching"))
    assert not searching.cut_off
    assert searching.steps != quick.steps


@pytest.mark.parametrize("game", GAMES)
def test_new_names_and_ids_change_no_move(game):
    deal = mirror(game, 2)
    ids = {
        card.id: f"N{number:03}" for number, card in enumerate(sorted(deal.cards, key=lambda card: card.id))
    }
    cards = Catalog(
        deal.game.vocabulary, [replace(card, id=ids[card.id], name=ids[card.id]) for card in deal.cards]
    )
    for card in deal.cards:
        cards.recall(cards[ids[card.id]], deal.cards.lines(card))
    deck = Deck("new", {ids[card]: copies for card, copies in deal.decks["p1"].copies.items()})
    renamed = Deal(deal.game, cards, dict.fromkeys(SEATS, deck), deal.first, deal.seed)
    before, after = ([step.command for step in play_match(each).steps] for each in (deal, renamed))
    assert [(each.verb, ids.get(each.ref.name, each.ref.name)) for each in before] == [
        (each.verb, each.ref.name) for each in after
    ]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_the_designers_cards_are_played_to_the_end_and_a_table_can_follow(game):
    dealt, used = set(), set()
    for number in range(WORDED_DEALS[game]):
        deal = worded_deal(game, number)
        played = play_match(deal, ("quick", "random" if number % 3 == 2 else "quick"))
        turns = Counter(outcome.state.turn for outcome in outcomes(deal, played.steps))
        assert not played.cut_off
        assert max(turns.values()) < LONGEST_TURN
        assert not any(line.startswith("force") for line in transcript(deal, played.steps))
        dealt.update(*played.shuffles.values())
        used.update(step.command.ref.name for step in played.steps if step.command.verb != "energize")
    assert len(used & dealt) > 0.7 * len(dealt) > 25


def deal_of(folder, game, rows, **rules):
    (folder / "deck.csv").write_text({"barrenia": BARRENIA, "kaiju": KAIJU}[game] + rows, encoding="utf-8")
    sheet = read_sheet(folder / "deck.csv")
    assert not sheet.problems
    cards = Catalog(GAMES[game].vocabulary, [entry.card for entry in sheet.entries])
    assert all(line.ability for card in cards for line in cards.lines(card))
    deck = Deck("deck", {entry.card.id: entry.copies for entry in sheet.entries})
    return Deal(GAMES[game], cards, dict.fromkeys(SEATS, deck), "p1", "1", rules)


@pytest.mark.parametrize(
    ("offer", "answer"), [("deal 2 damage to your opponent", "yes"), ("lose 2 Life", "no")]
)
def test_may_is_taken_only_where_it_helps(tmp_path, offer, answer):
    deal = deal_of(tmp_path, "barrenia", f'S,Imp,Soldier,1,2000,,,40,"When this is played, you may {offer}."')
    asked = [each for each in outcomes(deal, play_match(deal).steps) if each.command.verb == "choose"]
    assert {each.command.ref.name for each in asked} - {"S"} == {answer}


def test_the_weapon_is_used_where_it_is_worth_it_and_the_poorest_cards_are_dumped(tmp_path):
    rows = """K,Lizard,Kaiju,20,0,0,0,,,,,,1,
E,Core,Energy,,,,,Nuclear,,,,,14,
D,Dud,Attack,,,,,,1,1,0,,20,
R,Dodge,Reflex,,,,,,,0,,50%,6,"""
    deal, dumped = deal_of(tmp_path, "kaiju", rows, weapon_rate="1"), Counter()
    played = play_match(deal)
    dumped.update(step.command.ref.name for step in played.steps if step.command.verb == "choose")
    assert any(step.command.verb == "weapon" for step in played.steps)
    assert dumped["D"] > dumped["E"] + dumped["R"]


def test_a_dealt_player_picks_what_to_discard(tmp_path):
    rows = """A,Ant,Soldier,0,500,,,20,
B,Bee,Soldier,0,500,,,1,
C,Cat,Soldier,0,500,,,1,When played: discard 2 cards"""
    deal = deal_of(tmp_path, "barrenia", rows, hand_limit="1")
    state = deal.start({seat: [*"AACABAB", *"A" * 9] for seat in SEATS}).state

    def say(verb, card=None):
        nonlocal state
        state = play.apply(
            deal.game, state, deal.cards, Command(verb, card and "p1", card and Ref(card))
        ).state

    say("next"), say("energize", "A"), say("play", "C"), say("choose", "B")
    with pytest.raises(Refusal):
        say("choose", "C")
    say("choose", "A")
    assert (state.p1.discards.known, state.question) == (["B", "A"], None)
    say("next"), say("choose", "B")
    assert (state.p1.discards.known, state.p1.hand.known) == ([*"BABA"], ["A"])

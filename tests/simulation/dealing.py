"""Deals for the simulator's tests: of the starter decks, of the designers' wordings, and of a few rows."""

from functools import cache
from random import Random

from companion.games import GAMES
from companion.games.engine.cards import Deck
from companion.games.engine.seats import SEATS
from companion.library.library import Library
from companion.simulation.dealer import Deal, play_match
from tests.support.wordings import wordings

BARRENIA = "id,name,kind,cost,fury,timing,duration,copies,effect\n"
KAIJU = "id,name,kind,belly,grit,tough,brute,energy,learn,use,damage,chance,copies,effect\n"
starters, worded = cache(Library), cache(wordings)


def mirror(game_name, number, seed=""):
    """The starter decks take turns, each going first from both seats."""
    game = GAMES[game_name]
    decks = list(starters().decks(game).values())
    deck = decks[number // 2 % len(decks)]
    return Deal(
        game, starters().cards(game), dict.fromkeys(SEATS, deck), SEATS[number % 2], f"{seed}{number}"
    )


def wins(game_name, bot, rival, numbers, seed=""):
    """Each shuffle is played twice, with the bots changing seats."""
    return sum(
        play_match(mirror(game_name, number, seed), bots).state.winner == seat
        for number in numbers
        for seat, bots in zip(SEATS, [(bot, rival), (rival, bot)], strict=True)
    )


def worded_deal(game_name, number):
    """Each of the designers' cards comes up within a few deals."""
    game, random = GAMES[game_name], Random(number)
    cards = worded().cards(game)
    own = [card for card in cards if not card.example]
    outside = [card.id for card in own if card.kind == game.outside_deck]
    inside = [card.id for card in own if card.kind != game.outside_deck]
    energy = [card.id for card in cards if card.kind == "energy" and card.example]

    def deck(turn):
        copies = {inside[(6 * turn + each) % len(inside)]: 4 for each in range(6)}
        copies |= {card: 2 for card in random.sample(inside, 8) if card not in copies}
        return Deck(str(turn), copies | dict.fromkeys(energy, 5) | {outside[turn % len(outside)]: 1})

    decks = {"p1": deck(2 * number), "p2": deck(2 * number + 1)}
    return Deal(game, cards, decks, SEATS[number % 2], str(number))


def even_deck(folder, name, prefix, last="Rear,1,,Standard,Temporary,4,Draw a card."):
    """Soldiers, of which enough always hit that a match is short, and then a card of the test's own."""
    rows = [
        f"{prefix}{number},{name} {number},Soldier,{1 + number // 3},{1000 + 500 * number},,,4,"
        + "This Soldier can't be countered." * (number % 2)
        for number in range(9)
    ]
    rows += [f"{prefix}V,{name} Vessel,Vessel,,,,,1,", f"{prefix}X,{name} Charm,{last}"]
    (path := folder / f"{name}.csv").write_text(BARRENIA + "\n".join(rows), encoding="utf-8")
    return str(path)

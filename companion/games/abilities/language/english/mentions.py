"""Works out which cards and players the words of an ability mean."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ...tree import IT, ONE, THIS, At, Either, Selector, When
from .drafts import (
    ATTACKER,
    BARE,
    BOTH,
    CHOSEN,
    DEFINITE,
    HELD,
    ITSELF,
    OURS,
    OWNER,
    PRONOUN,
    SAME,
    THAT,
    THEM,
    THEY,
    TRIGGERING,
    UNSAID,
    Unclear,
    is_blank,
    marked,
    narrowed,
    unmarked,
)
from .lexicon import Profile

OPPOSED = Selector("opposed")
DISCARDED = marked("discarded")  # stands for the cards of a plain discard, in case they are spoken of again
LEAVING = ("destroyed", "sacrificed", "leaves", "energized", "returned", "cancelled")
_PLAYERS = {"own": "you", "enemy": "opponent"}
_OTHER_SIDE = {"own": "enemy", "enemy": "own", "": ""}
WHICH = "The companion can't tell which card this means. Name it, as in “this card” or “the chosen card”"


class Lost(Exception):
    """The cards meant no longer fit their description, so they must be picked while they still do."""

    def __init__(self, cards: Selector) -> None:
        self.cards = cards


@dataclass
class Mention:
    cards: Selector | None  # how to reach them now; None if the runtime can't
    noun: str = ""
    side: str = ""
    plural: bool = False
    gone: bool = False  # in a pile
    faint: bool = False  # only implied, so that a plain “it” doesn't mean it
    stale: bool = False
    in_trigger: bool = False
    described: Selector | None = None  # as it was before it was picked
    taken: bool = False  # from its owner


@dataclass(frozen=True)
class Use:
    """What is being done to the cards."""

    word: str = ""  # the verb or trait
    wish: int = 0  # above 0 if it helps them, and below if it harms them
    live: bool = False  # they must be on the field


class Mentions:
    """All that has been spoken of so far, latest last."""

    def __init__(self, card: Profile) -> None:
        self.card, self.game = card, card.game
        self.cards: list[Mention] = []
        self.player: Any = None
        self.events: tuple[str, ...] = ()
        self.standing = False
        self.negated = False
        self.afflicted: Any = None  # the player whose status is being explained
        self.attacking: Any = None  # the player whom the trigger has attacking
        self.attacker = marked("attacking", noun=self.game.fighter)

    @property
    def in_attack(self) -> bool:
        answering = self.card.role == "reaction" and self.events == ("played",)
        return answering or (bool(self.events) and all(event in self.game.in_attack for event in self.events))

    @property
    def after_attack(self) -> bool:
        return bool(self.events) and all(event in self.game.after_damage for event in self.events)

    def is_own(self, event: str) -> bool:
        """Whether the trigger is that event, happening to this card."""
        return self.events == (event,) and any(each.in_trigger and each.cards == THIS for each in self.cards)

    def set_off_by(self, trigger: object) -> None:
        whens = [
            each
            for each in (trigger.triggers if isinstance(trigger, Either) else (trigger,))
            if isinstance(each, When)
        ]
        self.events = tuple(when.event for when in whens)
        if isinstance(trigger, Either) and len(whens) < len(trigger.triggers):
            self.events += ("at",)
            return
        if isinstance(trigger, At) and trigger.whose != "you":
            self.note_player("active" if trigger.whose == "each" else "opponent")
        if not whens:
            return
        when, gone = whens[-1], all(event in LEAVING for event in self.events)
        subject = when.subject
        attacks = when.event in ("attacks", "hits", "lands", "deals")
        self.attacking = (
            (subject if isinstance(subject, str) else _PLAYERS.get(subject.side)) if attacks else None
        )
        if when.event == "hurt":
            self.attacking = {"you": "opponent", "opponent": "you"}.get(str(subject))
        if isinstance(subject, str):
            self.note_player("owner" if subject == "each" else subject, faint=False)
            if when.event == "attacks":
                side = {"you": "own", "opponent": "enemy"}.get(subject, "")
                self.cards.append(
                    Mention(
                        self.attacker,
                        self.game.fighter,
                        side,
                        faint=subject == "you" and self.card.role == "avatar",
                    )
                )
            return
        if all(each.subject == THIS for each in whens):
            faint = self.card.role in ("spell", "reaction") and when.event != "energized"
            own = Mention(THIS, self.card.noun, "own", gone=gone, faint=faint, in_trigger=True)
        else:
            self.forget_it()
            own = Mention(IT, subject.noun, subject.side, gone=gone, in_trigger=True)
            self.player = {"enemy": "opponent", "": "owner"}.get(subject.side, self.player)
        if all(event in self.game.two_sided for event in self.events):
            beaten = all(event in ("destroys", "wins", "succeeds", "blocks") for event in self.events)
            other = Mention(
                OPPOSED,
                self.game.fighter,
                _OTHER_SIDE[own.side],
                gone=beaten,
                faint=not when.against,
                in_trigger=True,
            )
            self.cards += [own, other]
        else:
            self.cards.append(own)

    # Noting what is spoken of

    def forget_it(self) -> None:
        for mention in self.cards:
            if mention.cards == IT:
                mention.cards = None

    def note(self, cards: Selector, *, plural: bool = False, faint: bool = False) -> Mention:
        if cards.pick in ("it", "opposed") or (cards == self.attacker):
            known = next((each for each in reversed(self.cards) if each.cards == cards), None)
            if known:
                self.cards.append(mention := Mention(**{**vars(known), "faint": False, "in_trigger": False}))
                return mention
        if cards.pick == "this":
            gone = any(each.gone for each in self.cards if each.cards == THIS)
            mention = Mention(THIS, self.card.noun, "own", gone=gone, faint=faint)
        elif cards.pick in ("all", "it", "opposed"):
            side = (
                "enemy"
                if cards.pick == "opposed" or (cards == self.attacker and self.card.role == "reaction")
                else cards.side
            )
            mention = Mention(cards, cards.noun, side, plural, gone=bool(cards.pile))
        else:
            return self.note_it(cards.noun, cards.side, plural=cards.count != ONE, gone=bool(cards.pile))
        self.cards.append(mention)
        return mention

    def note_it(self, noun: str, side: str, *, plural: bool = False, gone: bool = False) -> Mention:
        self.forget_it()
        self.cards.append(Mention(IT, noun, side, plural, gone))
        return self.cards[-1]

    def note_player(self, who: Any, *, faint: bool = True) -> None:
        if who not in ("you", "each"):
            self.player = who
        if self.game.avatar and who in ("you", "opponent"):
            side = "own" if who == "you" else "enemy"
            self.cards.append(
                Mention(marked(noun=self.game.avatar, side=side), self.game.avatar, side, faint=faint)
            )

    def alike(self, mention: Mention) -> list[Mention]:
        return [each for each in self.cards if each.cards == mention.cards and each.cards]

    # Players

    def who(self, word: Any) -> Any:
        if word == ATTACKER:
            return self._attacking_player()
        if word == THEY:
            return self.player or "opponent"
        if word == OWNER and self.afflicted:
            return self.afflicted
        if word == OWNER:
            mention = next(
                (
                    each
                    for each in reversed(self.cards)
                    if each.noun != (self.game.avatar or None) and not each.faint
                ),
                None,
            )
            if mention is None and self.card.role == "reaction":
                return "opponent"
            if mention is None or (not mention.side and mention.cards != IT):
                raise Unclear("The companion can't tell whose owner this is")
            return "opponent" if mention.taken else _PLAYERS.get(mention.side, "owner")
        if word == ITSELF:
            mention = next((each for each in reversed(self.cards) if each.noun == self.game.avatar), None)
            if mention is None and self.card.role != "avatar":
                raise Unclear("The companion can't tell which player “it” is. Say “you” or “your opponent”")
            return _PLAYERS[mention.side] if mention else "you"
        if is_blank(word):
            raise Unclear("The companion can't tell which player this is. Say “you” or “your opponent”")
        return word

    def _attacking_player(self) -> Any:
        if self.attacking in ("you", "opponent"):
            return self.attacking
        return "you" if self.card.role == "attack" else "opponent"

    def side(self, word: Any) -> Any:
        if not is_blank(word) or word == UNSAID:
            return "own" if word == UNSAID else word
        side = {"you": "own", "opponent": "enemy"}.get(self.who(word))
        if side is None:
            raise Unclear("The companion can't tell whose cards these are. Say “your” or “your opponent's”")
        return side

    # Cards

    def suits(self, noun: str, use: Use) -> bool:
        return not noun or noun in self.game.suits.get(use.word, (noun,))

    def meant(self, blank: Selector, use: Use) -> tuple[Selector, Mention | None]:
        """Its blank pick filled in. Whatever else the selector asks of the cards stays."""
        pick, _, noun = blank.pick.partition(" ")
        if pick == DEFINITE:
            return self._definite(blank, use)
        mention = self._latest(pick, noun, use)
        if BOTH in blank.states and not mention.plural:
            raise Unclear("The companion can't tell which two cards these are. Name each of them")
        if OURS in blank.states and pick == PRONOUN and self.is_own("fails"):
            mention = Mention(THIS, self.card.noun, "own")
        if OURS in blank.states and mention.side != "own":
            raise Unclear("A card can go only to its owner's hand or piles")
        return self._reach(mention, replace(blank, pick="all")), mention

    def _reach(self, mention: Mention, asked: Selector) -> Selector:
        if mention.cards and mention.stale:
            raise Lost(mention.cards)
        cards = narrowed(mention.cards, asked)
        if cards is None:
            raise Unclear(WHICH)
        return cards

    def _latest(self, pick: str, noun: str, use: Use) -> Mention:
        fitting = [each for each in reversed(self.cards) if self._fits(each, pick, noun, use)]
        if not fitting and pick == THEM:
            # “They” may be said of one Soldier.
            fitting = [
                each for each in reversed(self.cards) if each.cards == IT and self._fits(each, THAT, "", use)
            ]
        if not fitting and pick == THEM and self.card.role == "worn" and use.word in ("leaves", "destroyed"):
            return Mention(THIS, self.card.noun, "own")
        if not fitting:
            return self._unspoken(pick, noun, use)
        first = fitting[0]
        rival = next((each for each in fitting if each.cards != first.cards), None)
        if pick == THAT and rival and first.in_trigger and rival.in_trigger:
            if not first.faint:
                raise Unclear("“That” could be either of two cards. Say “the attacker” or “the defender”")
            return rival
        if pick != PRONOUN or rival is None:
            return first
        pair = {first.cards, rival.cards}
        tied = first.in_trigger and rival.in_trigger
        if THIS not in pair and not tied:
            return first
        own, other = (
            (first, rival) if first.cards == THIS or (tied and first.side == "own") else (rival, first)
        )
        if other.side == "enemy" and use.wish < 0:
            return other
        if other.side == "enemy" and use.wish > 0 and (tied or first is own):
            return own
        if first is other and not tied and not (other.side == "enemy" and use.wish > 0):
            return other
        raise Unclear("“It” could be either of two cards. Say “this card” or “that card”")

    def _fits(self, mention: Mention, pick: str, noun: str, use: Use) -> bool:
        if pick == SAME:
            return mention.noun != (self.game.avatar or None) or not mention.faint
        if (use.live and mention.gone) or not self.suits(mention.noun, use):
            return False
        if pick in (CHOSEN, TRIGGERING):
            reachable = mention.cards in (IT, None) or (mention.stale and pick == CHOSEN)
            supposed = mention.faint and mention.cards is None
            return reachable and not supposed and (pick == CHOSEN or mention.in_trigger)
        if pick == THEM:
            return mention.plural
        if mention.plural and mention.cards != IT and not (mention.cards and mention.cards.pile):
            return False
        if mention.plural and mention.gone and mention.cards == IT:
            return False
        if pick == THAT:
            avatar = mention.noun == (self.game.avatar or None)
            return mention.cards != THIS and (mention.noun in (noun, "") if noun else not avatar)
        return not mention.faint or (use.word in self.game.figures and mention.noun == self.game.avatar)

    def _unspoken(self, pick: str, noun: str, use: Use) -> Mention:
        role = self.card.role
        if (
            pick in (PRONOUN, THAT)
            and noun in ("", self.game.fighter)
            and self.suits(self.game.fighter, use)
            and (role == "reaction" or (pick == THAT and self.in_attack and role in ("avatar", "fixture")))
        ):
            mention = Mention(self.attacker, self.game.fighter, "enemy" if role == "reaction" else "")
            self.cards.append(mention)
            return mention
        this = pick == PRONOUN or (pick == THAT and role in ("worn", "attack") and noun == self.card.noun)
        gone = any(each.gone for each in self.cards if each.cards == THIS)
        if this and role not in ("spell", "reaction") and not (gone and use.live):
            return Mention(THIS, self.card.noun, "own", gone=gone)
        if this and use.word in self.game.costs:
            return Mention(THIS, self.card.noun, "own")
        raise Unclear(WHICH)

    def _definite(self, blank: Selector, use: Use) -> tuple[Selector, Mention | None]:
        """“The attacking Soldier”, “the enemy's attack”, “the Soldier in this column”."""
        cards = replace(blank, pick="all", side=self.side(blank.side))
        states = tuple(state for state in cards.states if not is_blank(state))
        plain = replace(cards, states=()) == marked(noun=cards.noun, side=cards.side, other=cards.other)
        if cards.noun == (self.game.avatar or None) and states == ("attacking",):
            return marked(noun=cards.noun, side=self.side(ATTACKER)), None
        if fighting := {"attacking", "countering"} & set(states):
            return self._fighter(cards, fighting.pop())
        if cards.noun in self.game.single:
            return replace(cards, side=cards.side or "own"), None
        if cards.highest or cards.lowest:
            return replace(cards, pick="all" if self.standing or not use.word else "chosen"), None
        if cards.column:
            if not cards.side and not use.wish:
                raise Unclear("Both players have a card in that column. Say whose this is")
            return replace(cards, side=cards.side or ("own" if use.wish > 0 else "enemy")), None
        for mention in reversed(self.cards):
            if (
                self._fits(mention, THAT, cards.noun, use)
                and (cards.side in ("", mention.side))
                and not cards.pile
            ) and ((plain and not states) or mention.cards == IT):
                return self._reach(mention, marked()), mention
        if plain and not states and cards.noun == self.game.fighter:
            if self.game.avatar:
                return self._attack(cards), None
            if BARE not in cards.states and (cards.side == "enemy" or cards.other):
                if self.card.role == "reaction":
                    return self.attacker, None
                if self.card.role in ("fighter", "worn") and (self.standing or self.in_attack):
                    return OPPOSED, None
            if self.card.role == "worn" and not cards.side and not cards.other:
                return THIS, None
        if BARE in cards.states and cards.noun == "item" and HELD in cards.states:
            raise Unclear(WHICH)  # “energy you control” is all of it
        if BARE in cards.states and not self.standing and use.word:
            return replace(cards, pick="chosen"), None
        raise Unclear(WHICH)

    def _attack(self, cards: Selector) -> Selector:
        if self.card.role == "attack" and cards.side != "enemy":
            return THIS
        if self.standing and cards.side:
            return cards
        if self.standing and self.card.role == "reaction":
            return self.attacker
        if self.in_attack or self.events == ("blocks",):
            return self.attacker
        raise Unclear(WHICH)

    def _fighter(self, cards: Selector, state: str) -> tuple[Selector, Mention | None]:
        if state == "attacking" and self.negated:
            mention = next(each for each in reversed(self.cards) if each.noun == self.game.fighter)
            return self._reach(mention, marked()), mention
        if self.after_attack and self.card.role != "reaction":
            parts = {self.game.fought.get((event, state)) for event in self.events}
            known = [each for each in self.cards if each.in_trigger]
            if len(parts) > 1 or None in parts or not known:
                raise Unclear("The attack is over by then. Say “this card” or “that card”")
            mention = known[0] if parts == {"subject"} else known[-1]
            return self._reach(mention, marked()), mention
        if state == "attacking" and cards.side == "enemy" and self.card.role == "reaction":
            cards = replace(cards, side="")
        for mention in self.cards:
            if mention.cards == IT and mention.described == unmarked(cards, *filter(is_blank, cards.states)):
                return IT, mention
            if mention.stale and mention.cards == unmarked(cards, *filter(is_blank, cards.states)):
                raise Lost(mention.cards)
        return cards, None

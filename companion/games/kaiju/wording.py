"""The words that Kaiju's abilities are written back in."""

from ..abilities.vocabulary import Wording

WORDING = Wording(
    fight="attack",
    stage="phase",
    nouns={
        "kaiju": ("kaiju", "kaiju"),
        "attack": ("attack", "attacks"),
        "item": ("energy item", "energy items"),
        "reflex": ("Reflex", "Reflexes"),
        "ally": ("Ally", "Allies"),
        "weapon": ("weapon", "weapon attacks"),
    },
    adjectives={"attacking": "incoming"},
    positions={},
    figures={
        "brute": "Brute",
        "tough": "Tough",
        "grit": "Grit",
        "damage": "damage",
        "worth": "bonus energy",
        "cost": "use cost",
        "learn-cost": "learn cost",
    },
    events={
        **{
            event: (f"is {event}", f"was {event}")
            for event in ("played", "cancelled", "destroyed", "sacrificed")
        },
        "targeted": ("is targeted by your opponent's effects", "was targeted by your opponent's effects"),
        "returned": ("is returned to hand", "was returned to hand"),
        "leaves": ("leaves the field", "left the field"),
        "attacks": ("attacks", "attacked"),
        "hits": ("deals damage", "dealt damage"),
        "lands": ("lands", "landed"),
        "settled": ("is over", "was over"),
        "blocks": ("succeeds", "succeeded"),
        "fails": ("fails", "failed"),
    },
    player_events={"hits": ("hit", "dealt damage with an attack")},
    verbs={
        "destroy": "dump {0}",
        "sacrifice": "sacrifice {0}",
        "return": "return {0} to its owner's hand",
        "control": "take control of {0}",
    },
    traits={
        "attacks": "can be used {1} more times",
        "worth": "give {3} energy",
        "ignores-tough": "ignore Tough",
        "uncounterable": "can't be cancelled",
        "any-kind": "count as any kind of energy",
        "any-cost": "can be paid for with any kind of energy",
        "no-refill": "can't refill",
        "cannot-react": "can't play Reflexes",
        "weapon-dump": "dump {3} cards for the weapon",
        "energy-plays": "can play {1} more energy each turn",
        "learn-cost": "cost {3} to learn",
        "chance": "have {0}% chance",
        "cannot-fail": "can't fail",
        "cannot-learn": "can't be learned",
    },
    skipped_parts={
        "grit": "regain Belly from Grit in {0} next Churn",
        "refill": "refill energy in {0} next Churn",
        "draw": "draw a card in {0} next Plot",
    },
    discard="dump",
    energy_verbs=("refill", "consume"),
    totals={"families": "different energy kinds", "consumed": "consumed energy items"},
    summon="put {0} into play",
    rested="turned sideways",
)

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
        "cost": "use cost",
        "learn-cost": "learn cost",
    },
    events={
        **{
            event: (f"is {event}", f"was {event}")
            for event in ("played", "cancelled", "destroyed", "sacrificed")
        },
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
        "no-refill": "can't refill",
        "cannot-react": "can't play Reflexes",
        "energy-plays": "can play {1} more energy each turn",
        "learn-cost": "cost {3} to learn",
    },
    discard="dump",
    energy_verbs=("refill", "consume"),
    summon="put {0} into play",
)

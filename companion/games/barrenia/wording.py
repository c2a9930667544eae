"""The words that Barrenia's abilities are written back in."""

from ..abilities.vocabulary import Wording

_DONE = ("played", "destroyed", "sacrificed", "stored", "released", "imprisoned", "paralyzed", "tagged")

WORDING = Wording(
    fight="Clash",
    stage="Stage",
    nouns={"soldier": ("Soldier", "Soldiers"), "rear": ("Rear card", "Rear cards")},
    adjectives={
        **{
            state: state
            for state in ("attacking", "countering", "clashing", "stored", "imprisoned", "resting", "ready")
        },
        **{
            state: state.title()
            for state in ("tagged", "paralyzed", "fast", "standard", "temporary", "lasting", "linger")
        },
    },
    positions={
        "in-rear": "in a Rear Zone",
        "in-front": "in a Soldier Zone",
        "attacked": "that attacked this turn",
        "holder": "holding a Vessel",
        "sharing": "sharing a zone",
    },
    figures={"fury": "Fury", "cost": "Cost", "tags": "Tags", "printed-fury": "printed Fury"},
    events={
        **{event: (f"is {event}", f"was {event}") for event in _DONE},
        "energized": ("is put in the Pay Pile", "was put in the Pay Pile"),
        "targeted": ("is targeted by your opponent's effects", "was targeted by your opponent's effects"),
        "returned": ("is returned to hand", "was returned to hand"),
        "leaves": ("leaves the field", "left the field"),
        "expired": ("expires", "expired"),
        "attacks": ("attacks", "attacked"),
        "counters": ("counters{}", "countered"),
        "countered": ("is countered{: by}", "was countered"),
        "battles": ("is in a Battle Clash{: with}", "battled"),
        "hits": ("makes a Direct Clash", "made a Direct Clash"),
        "deals": ("deals damage", "dealt damage"),
        "wins": ("wins a Battle Clash{: against}", "won a Battle Clash"),
        "loses": ("loses a Battle Clash{: against}", "lost a Battle Clash"),
        "ties": ("is in a Stalemate{: with}", "was in a Stalemate"),
        "succeeds": ("makes a Successful Clash", "made a Successful Clash"),
        "blocks": ("successfully blocks{}", "successfully blocked"),
        "blocked": ("is blocked{: by}", "was blocked"),
        "doomed": ("would be destroyed{: by}", "was to be destroyed"),
        "settled": ("finishes attacking", "finished attacking"),
        "defended": ("finishes countering", "finished countering"),
        "fought": ("finishes battling{}", "finished battling"),
        "destroys": ("destroys{}", "destroyed a Soldier"),
    },
    player_events={"energized": ("energize", "energized"), "counters": ("counter", "countered")},
    verbs={
        **{
            verb: f"{verb} {{0}}"
            for verb in ("destroy", "sacrifice", "cure", "store", "release", "imprison", "rest", "ready")
        },
        "paralyze": "Paralyze {0}",
        "return": "return {0} to its owner's hand",
        "control": "take control of {0}",
        "tag": "put {1} on {0}",
        "spare": "save {0}",
        "shift": "move {0} to {2} zone",
        "untag": "remove {1} from {0}",
    },
    traits={
        "counts": "count as {1} Soldiers",
        "direct-damage": "deal {3} damage in a Direct Clash",
        "attacks": "can attack {1} more times",
        "uncounterable": "can't be countered",
        "counters-resting": "can counter in Rest Stance",
        "shares": "can share a zone",
        "cannot-counter": "can't counter",
        "must-attack": "must attack",
        "must-counter": "must counter",
        "safe-in-battle": "can't be destroyed in battle",
        "unremovable": "can't be removed from the field by your opponent's effects",
        "unimprisonable": "can't be imprisoned",
        "untaggable": "can't be Tagged",
        "cannot-attach": "can't attach your Vessel",
        "unparalyzable": "can't be Paralyzed",
        "stays-resting": "stay in Rest Stance in the Reset Stage",
        "tireless": "can attack without resting",
        "wins-ties": "win Stalemates",
        "cannot-react": "can't play Fast cards",
        "hand-limit": "have a hand limit of {3}",
        "pay-bonus": "gain {3} Energy from paying",
    },
    toward={
        "uncounterable": "can't be countered by {0}",
        "cannot-counter": "can't counter {0}",
        "untargetable": "can't be targeted by enemy {0}",
        "shares": "can share a zone with {0}",
        "counts": "count as {1} Soldiers for your effects",
    },
    totals={"empty-zones": "empty Soldier Zones", "families": "different Territories"},
    this={"vessel": "the holder"},
    marker="Tag",
    discard="discard",
    energy_verbs=("gain", "lose"),
    summon="Summon {0}",
    rested="in Rest Stance",
)

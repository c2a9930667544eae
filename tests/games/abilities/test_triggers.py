"""The order of triggers, loops, targets, questions and reminders."""

from companion.games.abilities.tree import Always, Line
from companion.games.engine.narration import Log
from tests.games.table import BARRENIA, KAIJU, Match, barrenia, catalog, rear, row, soldier, spell

TWO_CHOICES = spell("When played: rest chosen enemy soldier; destroy chosen enemy soldier")
ENEMIES = "p2 place Cog; p2 place Bee; p2 place Rex"


def causes(match):
    return [(event.seat, event.card) for event in match.events if event.kind == "effect"]


def test_the_turn_player_goes_first_soldiers_before_rears_in_zone_order():
    line = "At each end stage: gain 1 life"
    match = barrenia(A=soldier(line), B=soldier(line), S=soldier(line), R=rear(line))
    match.do("p2 place R; p2 place A; p1 play R; p1 play S@4; p1 store S; p1 play A@3; p1 play B@2; end")
    assert causes(match) == [("p1", "B"), ("p1", "A"), ("p1", "S"), ("p1", "R"), ("p2", "A"), ("p2", "R")]
    assert causes(match.do("end"))[:3] == [("p2", "A"), ("p2", "R"), ("p1", "B")]


def test_one_cards_abilities_go_in_the_order_printed():
    match = barrenia(X=soldier("When this blocks: gain 1 life", "When this wins a clash: draw 1 card"))
    match.do("p2 place X; next; p1 attack ? fury=0; p2 counter X")
    assert match.log[-2:] == ["X: P2 +1 Life, now 11.", "X: P2 draws 1 card."]


def test_damage_comes_before_triggers():
    match = barrenia(X=soldier("When this is destroyed: gain 5 life"))
    match.do("p2 place Rex; p1 life -9; p1 play X; next; p1 attack X; p2 counter Rex")
    assert (match["winner"], match["p1.life"]) == ("p2", "0")


def test_an_ability_finishes_before_what_it_triggers():
    match = barrenia(
        X=spell("When played: destroy enemy soldiers; draw 1 card"),
        Y=soldier("When this is destroyed: deal 1 damage"),
    )
    assert causes(match.do("p2 place Y; p1 play X")) == [("p1", "X"), ("p2", "Y")]


def test_the_end_stage_triggers_then_expires_then_discards():
    match = barrenia(X=rear("At your end stage: draw 1 card", duration="Linger 1"))
    match.do("p1 play X; end; end; p1 scan Wall; next; p1 hand +200; next")
    assert [event.kind for event in match.events] == ["stage", "effect", "expired", "discarded"]


def test_a_loop_ends_with_a_message_and_later_triggers_still_fire():
    loop = soldier(
        "At your clash stage: store this", "When stored: release this", "When released: store this"
    )
    match = barrenia(X=loop, Y=rear("At your end stage: gain 1 life")).do("p1 play X; p1 play Y; end")
    assert ["loop" in event.text for event in match.events if event.kind == "loop"] == [True]
    assert (match["turn"], match["p1.life"]) == ("4", "11")


def test_a_loop_that_multiplies_ends_too():
    match = barrenia(X=soldier("When a soldier is tagged: put 1 tag on each soldier"))
    match.do("p1 play X; p1 play X; p2 place X; p1 tag X +1")
    assert match.events[-1].kind == "loop"


def test_targets_are_taken_in_the_order_that_the_effect_needs_them():
    match = barrenia(X=TWO_CHOICES).do(f"{ENEMIES}; p1 play X on Rex Cog")
    assert (match["p2.soldiers"], match["p2.soldiers.1.rested"]) == ("Bee,Rex", "true")


def test_a_target_that_is_left_out_is_asked_for():
    match = barrenia(X=TWO_CHOICES).do(f"{ENEMIES}; p1 play X on Rex")
    assert match["question.text"] == "X: destroy an enemy Soldier"
    assert match.do("p1 choose Bee")["p2.soldiers"] == "Cog,Rex"


def test_a_target_that_needs_no_choosing_may_be_left_out():
    match = barrenia(X=spell("When played: sacrifice chosen own soldier; destroy chosen enemy soldier"))
    match.do(f"{ENEMIES}; p1 play Cub; p1 play X on Rex")
    assert (match["p1.soldiers"], match["p2.soldiers"]) == ("", "Cog,Bee")


def test_named_targets_outlast_another_cards_question():
    match = barrenia(
        X=TWO_CHOICES, Y=soldier("When an own rear is played: put 1 tag on chosen enemy soldier")
    )
    match.do(f"{ENEMIES}; p1 play Y; p1 play X on Rex Cog; p1 choose Bee")
    assert (match["p2.soldiers"], match["question"]) == ("Bee,Rex", "null")


def test_a_named_target_that_has_gone_by_then_is_asked_for_again():
    match = barrenia(X=TWO_CHOICES, Y=soldier("When an own rear is played: destroy chosen enemy soldier"))
    match.do(f"{ENEMIES}; p1 play Y; p1 play X on Rex; p1 choose Rex")
    assert match["question.options"] == "Cog@p2.1,Bee@p2.2"


def test_insisting_reaches_an_illegal_target_but_not_an_impossible_one():
    cards = {"X": spell("When played: imprison chosen tagged enemy soldier")}
    assert barrenia(**cards).do("p2 place Rex; force p1 play X on Rex")["p1.rears"] == "Rex"
    assert barrenia(**cards).do("p2 place Wall; force p1 play X on Wall")["p1.rears"] == ""


def test_a_question_interrupts_end_and_the_answer_carries_it_on():
    match = barrenia(X=rear("At your end stage: rest chosen enemy soldier")).do(f"{ENEMIES}; p1 play X; end")
    assert (match["stage"], match["question.seat"]) == ("end", "p1")
    assert match.do("p1 choose Rex")["turn"] == "4"


def test_the_rest_of_an_interrupted_command_is_dropped_if_a_rule_objects():
    match = barrenia(X=soldier("When this hits: rest chosen own soldier"))
    match.do("p1 play X; p1 play Rex; next; p1 attack X; p1 attack Rex; p1 choose Rex")
    assert match.log[-1] == "The rest is dropped: Rex is resting (B12)."
    assert (match["open"], match["p2.life"]) == ("false", "9")


def test_a_scanned_answer_means_the_copy_on_that_side():
    match = barrenia(X=spell("When played: destroy chosen soldier"))
    match.do("p1 play Cog; p2 place Cog; p1 play X; p2 scan Cog")
    assert (match["p1.soldiers"], match["p2.soldiers"]) == ("Cog", "")


def test_a_reminder_is_shown_when_its_card_is_played():
    match = barrenia(X=rear("Remind: show your hand."), V=row("vessel", "Remind: weep"))
    assert match.do("p1 play X").log[-1] == "X: show your hand."
    assert "V: weep." in match.do("p1 play Cog; p1 attach V").log
    assert "V: weep." in match.do("p1 destroy Cog").log


def test_only_the_line_with_a_mistake_becomes_a_reminder():
    cards = catalog(BARRENIA, {"X": soldier("When plaied: draw 1 card", "When played: deal 1 damage")})
    match = Match(BARRENIA, cards, "first=p1").do("p1 scan X; p1 play X")
    assert match.log[1:] == ["X: When plaied: draw 1 card (not automated).", "X: P2 takes 1, now 9."]


def test_a_step_that_may_reach_unscanned_cards_says_so():
    match = barrenia(X=spell("When played: rest enemy soldiers")).do("p2 energy +1; p1 play X")
    assert match.log[-1] == "X: by hand for unscanned cards, rest all enemy Soldiers."


def test_an_attack_shows_its_reminder_once_however_that_is_worded(monkeypatch):
    say = Log.say
    monkeypatch.setattr(Log, "say", lambda log, kind, text, *rest, **more: say(log, kind, "", *rest, **more))
    line = Line("Remind: its damage wobbles", due=Always())
    cards = catalog(KAIJU, {"Me": row("kaiju"), "X": row("attack", line.text)})
    monkeypatch.setattr(cards, "lines", lambda card: (line,) if card.id == "X" else ())
    match = Match(KAIJU, cards, "first=p1 p1.kaiju=Me p2.kaiju=Me").do("end; end; next")
    match.do("p1 learn X; next; p1 use X")
    assert [event.card for event in match.events if event.kind == "reminder"] == ["X"]

"""The dashboard in a real browser, at phone size."""

from playwright.sync_api import expect

from tests.dashboard.taps import move, tap
from tests.support.service import CODE, service


def from_hand(page, table, letters, action):
    tap(page, "Card")
    page.get_by_label("Find a card").fill(letters)
    page.locator(".finder .card").first.click()
    move(page, table, action)


def on_field(page, table, name, *actions, by_hand=False):
    page.locator(".tile", has_text=name).first.click()
    if by_hand:
        page.get_by_text("Change it by hand").click()
    move(page, table, *actions)


def test_barrenia_on_the_phone_alone_with_another_watching(table, phone, open_page):
    watcher = open_page(table.url, width=320, height=568)
    tap(phone, "Start a match")
    phone.get_by_label("Name").first.fill('<b>"Ada"')
    phone.get_by_label("Who goes first").select_option("p1")
    phone.get_by_text("House rules").click()
    phone.get_by_label("Starting Life", exact=True).fill("2")
    move(phone, table, "Start Barrenia")
    from_hand(phone, table, "coal h", "Pay for Energy")
    from_hand(phone, table, "boiler kn", "Play")
    expect(watcher.locator("#p1 .energy b")).to_have_text("5")
    expect(watcher.locator(".tile")).to_contain_text("3000")
    for _ in range(2):
        move(phone, table, "End turn")
    from_hand(phone, table, "coal h", "Pay for Energy")
    on_field(phone, table, "Boiler Knight", "Attack")
    expect(watcher.locator("#p2 .health span")).to_have_text("→ 1?")
    move(phone, table, "Take 1")
    move(phone, table, "P2 Life minus 1")
    expect(watcher.locator(".result")).to_have_text('<b>"Ada" wins')
    assert watcher.evaluate("document.documentElement.scrollWidth") <= 320
    move(phone, table, "Undo")
    expect(watcher.locator("#p2 .health b")).to_have_text("1")
    move(phone, table, "Redo")
    move(phone, table, "Rematch")
    expect(watcher.locator("#p2 .health b")).to_have_text("2")


def test_kaiju_on_the_phone_alone_with_no_cards(table, phone):
    tap(phone, "Start a match", "Kaiju")
    phone.get_by_label("Belly", exact=True).last.fill("7")
    phone.get_by_label("Who goes first").select_option("p2")
    move(phone, table, "Start Kaiju")
    move(phone, table, "End turn")
    move(phone, table, "Energy item")
    move(phone, table, "Attack, unscanned", "Damage on the card up", "OK")
    expect(phone.locator("#now")).to_contain_text("4+2−1 = 5")
    move(phone, table, "Reflex, unscanned")
    move(phone, table, "It fails")
    move(phone, table, "Attack, unscanned", "OK")
    move(phone, table, "Take 5")
    expect(phone.locator(".result")).to_have_text("P1 wins")


def test_a_target_is_chosen_with_a_tap_and_a_card_is_changed_by_hand(table, phone):
    table.play("new barrenia first=p1", "p1 scan F1", "p1 play F2", "p1 play W1", "p1 play F3")
    phone.locator(".tile.target", has_text="Gale Swift").click()
    expect(phone.locator(".tile", has_text="Gale Swift")).to_contain_text("3000")
    expect(phone.locator("#log")).to_contain_text("Overclock: Gale Swift gets +2000 Fury this turn")
    on_field(phone, table, "Gale Swift", "Change Fury", "OK", by_hand=True)
    on_field(phone, table, "Gale Swift", "Paralyze", by_hand=True)
    on_field(phone, table, "Boiler Knight", "Destroy", by_hand=True)
    phone.locator("#p1 .piles").click()
    move(phone, table, "Hand +/−", "OK")
    (swift,) = table.state["p1"]["soldiers"]
    assert (swift["fury"], swift["paralyzed"], table.state["p1"]["hand"]) == (3500, True, 4)


def test_a_refusal_can_be_overruled(table, phone):
    table.play("new barrenia first=p1")
    tap(phone, "Card")
    phone.locator("[data-card=F2]").click()
    tap(phone, "Play")
    expect(phone.locator("#refusal")).to_contain_text("(B7)")
    move(phone, table, "Do it anyway")
    expect(phone.locator("#log .forced")).to_contain_text("B7")


def test_a_change_asks_for_the_code_and_then_goes_through(table, open_page):
    table.play("new barrenia first=p1")
    phone = open_page(table.url)
    tap(phone, "P1 Life minus 1")
    phone.get_by_label("Join code").fill("nope")
    tap(phone, "Join")
    expect(phone.locator("#join .error")).to_contain_text("isn’t this table’s code")
    phone.get_by_label("Join code").fill(CODE.lower())
    move(phone, table, "Join")
    assert table.state["p1"]["life"] == 9


def test_a_lost_answer_is_retried_and_applied_once(table, phone):
    table.play("new barrenia first=p1")
    phone.route("**/api/commands", lambda route: (route.fetch(), route.abort()), times=1)
    with phone.expect_response("**/api/commands"):
        tap(phone, "P1 Life minus 1")
    assert table.state["p1"]["life"] == 9


def test_a_phone_that_missed_play_and_a_restart_catches_up_and_can_undo_it(tmp_path, open_page):
    with service(tmp_path) as table:
        table.play("new barrenia first=p1")
        phone = open_page(f"{table.url}/#{CODE}")
        expect(phone.locator("#p1 .health b")).to_have_text("10")
        phone.context.set_offline(True)
        expect(phone.locator("#offline")).to_be_visible()
        table.play(*["p1 life +1"] * 20)
    expect(phone.locator("#p1 .health b")).to_have_text("10")
    phone.context.set_offline(False)
    with service(tmp_path, port=int(table.url.rpartition(":")[2])) as table:
        expect(phone.locator("#p1 .health b")).to_have_text("30")
        expect(phone.locator("#offline")).to_be_hidden()
        for _ in range(5):
            move(phone, table, "Undo")
        assert table.state["p1"]["life"] == 25


def test_unscanned_kaiju_cards_are_paid_for_and_a_spare_plus_is_explained(table, phone):
    table.play("new kaiju first=p1 p1.kaiju=K1 p2.kaiju=K2", "end", "p2 items +4")
    expect(phone.locator("#p2 .energy b")).to_have_text("4")
    tap(phone, "P2 Energy plus 1")
    expect(phone.locator("#mention")).to_contain_text("Every item is ready")
    move(phone, table, "Learn, unscanned", "OK")
    move(phone, table, "Attack, unscanned", "OK")
    expect(phone.locator("#p2 .energy b")).to_have_text("1")


def test_an_open_attack_is_countered_unscanned_and_not_landed_by_a_new_clash(table, phone):
    table.play(
        "new barrenia first=p1", "p1 scan F1", "p1 scan F2", "end", "end", "p1 scan F1", "next", "p1 scan F2"
    )
    expect(phone.locator(".answer").first).to_be_visible()
    expect(phone.get_by_role("button", name="Clash, unscanned")).to_have_count(0)
    tap(phone, "Counter, unscanned")
    phone.locator("#sheet input").fill("5000")
    move(phone, table, "OK")
    assert (table.state["p2"]["life"], table.state["p1"]["soldiers"]) == (10, [])


def test_a_repair_that_asks_which_card_takes_a_choice_or_any_card(table, phone):
    table.play("new barrenia first=p1")
    choice = {"label": "The Knight", "commands": ["p1 place F2"]}
    repair = {
        "label": "Mend it",
        "commands": [],
        "question": "Which?",
        "choices": [choice],
        "any_card": ["{scan}"],
    }
    phone.route(
        "**/ui/repairs", lambda route: route.fulfill(json={"seq": table.now()["seq"], "repairs": [repair]})
    )
    move(phone, table, "Missed a scan or press?", "Mend it", "The Knight")
    tap(phone, "Missed a scan or press?", "Mend it", "Another card…")
    phone.locator("[data-card=F1]").click()
    expect(phone.locator("#log")).to_contain_text("pays Coal Heart")
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.locator(".tile")).to_contain_text("Boiler Knight")


def test_a_scan_that_could_mean_unlike_copies_is_settled_with_a_tap(table, phone):
    table.play("new barrenia first=p1", "p1 place F2", *["p2 place F2"] * 2, "p2 boost F2@2 fury +3000")
    table.play("end", "end", "p1 scan F1", "next", "p1 scan F2")
    table.get("/api/commands", {"command": "p2 scan F2", "device": "a camera"})
    expect(phone.locator(".tile.target")).to_have_count(2)
    phone.locator(".tile.target", has_text="6000").click()
    expect(phone.locator(".side.near .tile")).to_have_count(0)
    expect(phone.locator(".side.far .tile")).to_have_count(2)

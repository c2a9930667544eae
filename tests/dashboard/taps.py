"""A thumb on the page."""

from playwright.sync_api import expect

from tests.support.service import eventually


def tap(page, *names):
    """Tap each button in turn, in the dialog if one is open."""
    for name in names:
        page.locator("dialog[open], body:not(:has(dialog[open]))").last.get_by_role(
            "button", name=name, exact=True
        ).click()


def move(page, table, *names):
    """Tap, and wait until the page shows the result."""
    seq = table.now()["seq"]
    tap(page, *names)
    seq = eventually(lambda: (now := table.now()["seq"]) > seq and now)
    expect(page.locator("#match")).to_have_attribute("data-seq", str(seq))
    expect(page.locator("dialog[open]")).to_have_count(0)

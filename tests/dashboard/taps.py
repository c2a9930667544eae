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


class Late:
    """Commands reach the table at once, and their answers wait here until they are let through."""

    def __init__(self, page, address="**/api/commands"):
        self._page, self._held, self.sent = page, [], []
        page.route(address, self._hold)

    def _hold(self, route):
        self._held.append((route, route.fetch()))
        self.sent.append(route.request.post_data_json)

    def wait(self):
        eventually(lambda: self._page.evaluate("0") or self._held)

    def answer(self, count=1):
        for _ in range(count):
            self.wait()
            route, response = self._held.pop(0)
            route.fulfill(response=response)
        self._page.evaluate("new Promise((done) => setTimeout(done, 100))")

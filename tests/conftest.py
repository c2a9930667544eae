import os
import shutil

import pytest

# A test is quicker than a thumb. This spaces its taps out, so that none is taken for a double tap.
UNHURRIED = "{ let t = 0; Object.defineProperty(Event.prototype, 'timeStamp', { get: () => (t += 2000) }) }"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    # The shell has no window to draw, and is a quarter quicker.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *names])), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs Chromium on PATH, or named in $CHROMIUM"
        )
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Opens an address in a new phone-sized browser. An error in a page's script fails the test."""
    contexts, errors = [], []

    def open_(url, width=390, height=844, hasty=False, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        if not hasty:
            contexts[-1].add_init_script(UNHURRIED)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    from playwright.sync_api import expect

    expect.set_options(timeout=15_000)
    yield open_
    for context in contexts:
        context.close()
    assert not errors

"""Chromium against a real `regloom serve`, which serves the built bundle."""

import os
import re
from contextlib import ExitStack, closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from support.services import program

# Generous, since kernels may still be compiling: it only keeps a broken test from hanging.
PATIENCE_MS = 1000 * float(os.environ.get("REGLOOM_TEST_PATIENCE", 180))
WINDOW = {"width": 1280, "height": 800}
_REFUSED = re.compile(r"Failed to load resource: the server responded with a status of 4\d\d")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """One a module, because Playwright holds the thread's event loop for as long as it runs."""
    options = {"executable_path": program("chromium"), "args": ["--disable-gpu"]}
    with sync_playwright() as playwright, closing(playwright.chromium.launch(**options)) as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens a page, with cookies of its own, on a deployment. `page.goto` then takes a path.

    The test fails on an uncaught exception, a request to another host, or a console error. Chromium also logs the
    API's refusals there, which the pages are meant to show, so those pass.
    """
    faults = []

    def open_page(deployment):
        def on_console(message):
            from_api = message.location["url"].startswith(f"{deployment.url}/api/")
            # A test's own server stops before its pages close.
            cut_off = "net::ERR_" in message.text and deployment.server.process.poll() is not None
            if message.type == "error" and not cut_off and not (from_api and _REFUSED.match(message.text)):
                faults.append(f"console: {message.text} {message.location['url']}")

        def on_request(request):
            if not request.url.startswith((f"{deployment.url}/", "blob:", "data:")):
                faults.append(f"request to {request.url}")

        context = contexts.enter_context(closing(browser.new_context(base_url=deployment.url, viewport=WINDOW)))
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda event: faults.append(f"uncaught: {event.error}"))
        return context.new_page()

    with ExitStack() as contexts:
        yield open_page
    assert not faults


@pytest.fixture
def page(open_page, embedded):
    return open_page(embedded)


@pytest.fixture(scope="session")
def check_accessibility():
    """Asserts that axe-core finds no fault in a page, and that the page needs no scrolling sideways."""

    def check(page):
        violations = Axe().run(page).response["violations"]
        assert not [f"{fault['id']}: {node['html']}" for fault in violations for node in fault["nodes"]]
        assert page.evaluate("[...document.querySelectorAll('html, main')].every(e => e.scrollWidth <= e.clientWidth)")

    return check

import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def view(require):
    """Opens a report from disk in Chromium. It must log nothing, and ask for nothing else."""
    chromium = require(shutil.which("chromium"), "chromium")
    complaints = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def open_report(folder):
            page, path = browser.new_page(offline=True), (folder / "index.html").as_uri()
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(error.message))
            page.on("request", lambda request: request.url == path or complaints.append(request.url))
            page.goto(path)
            return page

        yield open_report
        browser.close()
    assert complaints == []

import csv


def table(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def matches(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    page.wait_for_selector("#rows[aria-busy=false]")
    return int(page.inner_text("#matches").split()[0].replace(",", ""))


def visible_urls(page):
    matches(page)
    return page.locator("#table td:first-child").all_inner_texts()


def chart(page, title):
    bars = page.locator("figure", has=page.get_by_role("heading", name=title)).locator(".bars")
    return dict(zip(bars.locator("span").all_inner_texts(), bars.locator("b").all_inner_texts(), strict=True))

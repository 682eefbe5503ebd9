import re
import runpy

import pytest

from tests.website import ROOT, html

DOCS = ROOT / "docs"


def test_the_generated_tables_are_current():
    for path, page in runpy.run_path(str(DOCS / "generate_options.py"))["current_pages"]().items():
        assert path.read_text("utf-8") == page, f"{path.name} is stale: run python docs/generate_options.py"


def test_the_example_of_a_toml_file_does_what_the_page_says(site):
    [example] = re.findall(r"```toml\n(.*?)```", (DOCS / "options.md").read_text("utf-8"), re.DOTALL)
    site.pages = {"/": html("/blog/a", "/cart", "/list?sort=up"), "/blog/a": html()}
    site.out = site.folder / "settings" / "public"
    site.out.parent.mkdir()
    (site.out.parent / "site.toml").write_text(example.replace("https://example.com", site.origin))
    result = site.command("generate", "--config", "settings/site.toml")
    assert result.tag("priority") == {"/": "1.0", "/blog/a": "0.7"}
    assert result.tag("changefreq")["/blog/a"] == "monthly"
    assert set(site.files) == {"sitemap.xml", "sitemap-1.xml.gz", "sitemap-blog-1.xml.gz"}
    assert {"/cart", "/list?sort=up"}.isdisjoint(site.requested)


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

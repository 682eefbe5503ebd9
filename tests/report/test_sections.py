from sitemapcrawl.report import sections
from sitemapcrawl.report.sections import Sections, Standing

BASE = "https://example.com/site/"


def totals(paths):
    counter = Sections(BASE)
    for path in paths:
        counter.add(BASE + path, Standing.COVERED)

    def flat(section):
        yield section.path, sum(section.counts)
        for child in section.children:
            yield from flat(child)

    return dict(flat(counter.tree()))


def test_a_folder_is_a_section_only_if_it_has_pages_below_it():
    paths = ["", "about/", "blog", "blog/one/", "blog/two/", "find?in=a/b", "a/b/c/d/e", "a/b/c/"]
    assert totals(paths) == totals(paths[::-1]) == {"": 8, "blog/": 3, "a/": 2, "a/b/": 2, "a/b/c/": 2}


def test_no_url_is_lost_when_there_are_too_many_sections(monkeypatch):
    monkeypatch.setattr(sections, "MOST_KEPT", 30)
    found = totals([f"shop/{number}/{end}" for number in range(500) for end in ("", "x")] + ["late/page"])
    assert (found[""], found["shop/"], found["late/"]) == (1001, 1000, 1)
    assert len(found) == 3 + sections.MOST_SHOWN[1]

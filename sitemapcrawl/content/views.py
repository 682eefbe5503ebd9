"""Views: pages that show what another page shows, filtered, reordered or with a form."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sitemapcrawl.content.fingerprints import largest
from sitemapcrawl.content.regions import ENTRY, HEADING, MEDIA, REPEATED, SUBSTANTIAL, Region, body_of

MAX_PARAMETERS = 12
MAX_FOLDERS_UP = 8
MAX_NOTICE = 80  # bytes of "Nothing matches your filter"

_is_paging = re.compile(
    r"(?!.*(?:per|size|limit|length))[^=]*(?:pag|seite|offset|start|skip|cursor)[^=]*=.+"
    r"|(?:p|pg|pn|o|ofs|from|before|after)=\d+",
    re.IGNORECASE,
).fullmatch
_is_sorting = re.compile(r"(?:\w+_)?(?:sort(?:ing|_?by|_?dir|_?order)?|order(?:ing|_?by))", re.IGNORECASE).fullmatch
_is_language = re.compile(r"(?:lang|language|locale|hl|l)=", re.IGNORECASE).match
_ends_in_paging = re.compile(r"/(?:(?:page|seite|index|p)[/_-]?)?\d+(?:\.html?|/)?$", re.IGNORECASE).search
_names_a_page = re.compile(r"/(?:page|seite)[/_-]?\d+(?:\.html?|/)?(?:\?|$)", re.IGNORECASE).search
_is_first_page = re.compile(r".*=[01]").fullmatch
names_an_action = re.compile(
    r"[/=](?:add|answer|comment|compose|create|edit|new|post|quote|reply|report|subscribe|write)(?:\.\w+|/)?(?:[?&]|$)"
).search
names_a_tool = re.compile(r"/(?:search|basket|cart|checkout|wishlist)(?:\.\w+|/)?$").search
_revision_tool = re.compile(
    r"(?P<page>/[^?]+?)/(?:(?P<list>history|revisions)/?(?:\?page=\d+)?"
    r"|(?P<revision>\d+/)?(?:annotate|blame|diff)/?(?P<query>\?.*=\d.*)?)"
).fullmatch


class Outline(NamedTuple):
    """What is compared of a page."""

    name: int  # of its title and heading
    fingerprint: int | None
    regions: list[Region]
    has_heading: bool


class View(NamedTuple):
    parent: str
    parameters: tuple[str, ...]  # those that set it apart; none if its path does


def is_later_page(path: str) -> bool:
    """Whether it is the second or a later page of a list."""
    return bool(_names_a_page(path)) or any(map(_is_paging, path.partition("?")[2].split("&")))


def ends_in_number(path: str) -> bool:
    return bool(_ends_in_paging(path))


def shows_revisions(path: str, links: Iterable[str]) -> bool:
    """A page's list of revisions and its diffs link to each other, unlike a country's history or a manual's `diff`."""
    if not (ours := _revision_tool(path)):
        return False
    tools = [ours, *(each for each in map(_revision_tool, links) if each and each["page"] == ours["page"])]
    diffs = [each for each in tools if not each["list"] and (each["revision"] or each["query"])]
    if ours["list"]:
        return bool(diffs)
    return ours in diffs and any(each["list"] or (each["revision"] and each["query"]) for each in tools)


def _split(path: str) -> tuple[str, list[str], list[str]]:
    """The stem, all its parameters, and those of them that do not page."""
    stem, _, query = path.partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    return stem, pairs, [pair for pair in pairs if not _is_paging(pair) and not _is_language(pair)]


def _joined(stem: str, pairs: list[str]) -> str:
    return f"{stem}?{'&'.join(pairs)}" if pairs else stem


def _parents(path: str) -> Iterator[View]:
    """The pages of which this one may be a view, the plainest first."""
    stem, pairs, filters = _split(path)
    if filters:
        names = tuple(pair.partition("=")[0] for pair in filters)
        yield View(stem, names)
        yield View(_joined(stem, [pair for pair in pairs if pair not in filters]), names)
        for at, pair in enumerate(pairs[:MAX_PARAMETERS]):
            if pair in filters:
                yield View(_joined(stem, pairs[:at] + pairs[at + 1 :]), (pair.partition("=")[0],))
                others = tuple(each.partition("=")[0] for each in filters if each != pair)
                if others:
                    yield View(f"{stem}?{pair}", others)
    elif not pairs:
        folder = stem.rstrip("/")
        for _ in range(MAX_FOLDERS_UP):
            if not (folder := folder.rpartition("/")[0]):
                break
            if not re.fullmatch(r"(?:/page|/seite)?/[a-z_-]{0,6}\d+(?:\.html?|/)?", stem[len(folder) :]):
                yield from (View(folder + ending, ()) for ending in ("/", "", ".html"))


def paths_to_compare(path: str) -> set[str]:
    stem, pairs, _ = _split(path)
    return {view.parent for view in _parents(path)} | ({stem} if pairs else set())


def view_of(path: str, outlines: Mapping[str, Outline], start: str) -> View | None:
    """`outlines` has this page, the start page, and those of `paths_to_compare` that returned a page."""
    page, start_name = outlines[path], outlines[start].name if start in outlines else None
    stem, pairs, filters = _split(path)
    if pairs and not filters and stem in outlines and _is_copy(page, outlines[stem], all(map(_is_first_page, pairs))):
        return View(stem, tuple(pair.partition("=")[0] for pair in pairs))  # such as ?page=1
    for view in _parents(path):
        if not (parent := outlines.get(view.parent)):
            continue
        if names_an_action(path) and _is_form_for(page, parent, outlines.get(start)):
            return view
        if parent.name == page.name:
            if view.parameters and all(map(_is_sorting, view.parameters)) and any(map(_is_list, parent.regions)):
                return view  # even with subheadings of its own
            # Where every page has the same title, that it is the parent's says little.
            is_named = parent.has_heading and (parent.name != start_name or view.parent == start)
            if (view.parameters or is_named) and _shows_the_same(page, parent, is_named=is_named):
                return view
        elif view.parameters and _only_reorders(page, parent, view, outlines.get(start)):
            return view
    # Filters that also work one by one make a view when they are combined, whatever its title.
    singles = [f"{stem}?{pair}" for pair in dict.fromkeys(filters[:MAX_PARAMETERS]) if f"{stem}?{pair}" in outlines]
    if len(singles) > 1 and stem in outlines and _shows_the_same(page, outlines[stem], is_named=True):
        return View(stem, tuple(pair.partition("=")[0] for pair in filters))
    return None


def _only_reorders(page: Outline, parent: Outline, view: View, start: Outline | None) -> bool:
    """Such as "Shop by price", whose title is its own."""
    if all(map(_is_sorting, view.parameters)):
        return _shows_the_same(page, parent, is_named=True)
    template = {each.exact for each in start.regions} if start else set()
    main = largest(each for each in page.regions if each.exact not in template)
    ours, theirs = ({each.exact for each in body_of(one.regions)} for one in (page, parent))
    return ours == theirs and main is not None and _is_list(main)


def _is_copy(page: Outline, other: Outline, is_first_page: bool) -> bool:
    """A fingerprint overlooks a short list beside a long introduction, which is all that a later page has."""
    ours, theirs = ({each.words for each in body_of(one.regions)} for one in (page, other))
    return ours == theirs and (is_first_page or page.fingerprint == other.fingerprint)


def _is_form_for(page: Outline, parent: Outline, start: Outline | None) -> bool:
    """Such as a form for replying to a topic, which may quote any part of it."""

    def of(outline: Outline | None, trait: int) -> set[int]:
        return {each.exact for each in outline.regions if each.traits & trait} if outline else set()

    same_name = (of(page, HEADING) & of(parent, HEADING)) - of(start, HEADING)
    return bool(same_name and of(page, ENTRY) - of(parent, ENTRY))


def _shows_the_same(page: Outline, parent: Outline, *, is_named: bool) -> bool:
    """Whether the two differ in next to nothing but their lists of links."""
    if page.fingerprint == parent.fingerprint:
        return True
    regions = body_of(page.regions)
    exact, keys = {each.exact for each in regions}, {each.key for each in regions}
    if is_named and (main := largest(regions)) and main.prose >= SUBSTANTIAL:
        theirs = {each.exact for each in parent.regions}
        added = [each for each in regions if each.exact not in theirs]
        if sum(each.size for each in added) <= MAX_NOTICE:
            return True  # the parent's text with a form, say
    lists = {each.key for each in body_of(parent.regions) if _is_list(each) and each.exact not in exact}
    if not lists:
        return False
    items = {each.key for each in parent.regions if each.traits & REPEATED} if is_named else set()
    shared = {each.words for each in parent.regions}
    own = [each for each in regions if each.words not in shared and not each.is_links]
    # With one result, nothing on the page is repeated.
    own = [each for each in own if not (each.key in items and (each.traits & REPEATED or each.size < SUBSTANTIAL))]
    allowance = 0 if not is_named else SUBSTANTIAL if lists & keys else MAX_NOTICE
    return sum(each.prose for each in own) <= allowance and not any(each.traits & MEDIA for each in own)


def _is_list(region: Region) -> bool:
    return region.is_links or bool(region.traits & REPEATED and region.link_size * 10 > region.size)

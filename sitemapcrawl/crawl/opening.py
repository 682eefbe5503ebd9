"""Before the crawl: robots.txt, where the start page leads, and what a missing page looks like."""

from dataclasses import replace

from sitemapcrawl.crawl.fetching import Fetch, describe, read_robots
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.crawl.run import Run
from sitemapcrawl.download.answer import Answer
from sitemapcrawl.errors import JobError
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web import fingerprints
from sitemapcrawl.web.declarations import MAX_REDIRECTS, canonical_references, redirect_target, refresh_target
from sitemapcrawl.web.document import Document
from sitemapcrawl.web.headers import PAGE_TYPES, media_type, with_new_cookies
from sitemapcrawl.web.scope import Scope
from sitemapcrawl.web.site import Site
from sitemapcrawl.web.urls import resolve, split_origin

# Always the same, so that it makes one line in the site's reports of missing pages, and explains itself there.
MADE_UP_NAME = "sitemapcrawl-soft-404-check-qzxv"


async def site_at(run: Run, fetch: Fetch, origin: str) -> Site:
    """The site as this run's options and the robots.txt of today describe it."""
    options = run.options
    run.origin = origin
    scope = replace(Scope.of(options.url, options.public_url), origin=origin)
    return Site(
        origin=origin,
        folder=scope.folder,
        start=split_origin(options.url)[1],
        public_url=options.public_url,
        robots_text=await read_robots(fetch, scope.public.origin if options.staging else origin),
        engine=options.engine,
        staging=options.staging,
        include=list(options.include),
        exclude=list(options.exclude),
        no_trap=list(options.no_trap),
    )


async def open_site(run: Run, fetch: Fetch) -> Site:
    """Follows the start URL to a page, moving to a twin origin if it leads there."""
    url, cookies = run.options.url, None
    sites: dict[str, Site] = {}
    answers: dict[str, Answer] = {}
    for _ in range(MAX_REDIRECTS + 1):
        origin, address = split_origin(url)
        if origin not in sites:
            try:
                sites[origin] = await site_at(run, fetch, origin)
            except JobError as error:
                if not sites:
                    raise
                raise JobError(f"The start page {run.options.url} leads to {origin}. {error}") from None
        run.move_in(sites[origin])
        _check_allowed(run.site, address)
        answer = answers[url] = await fetch(url, cookies=cookies)
        onward = _onward(run, answer, set(sites))
        if onward is None:
            break
        cookies = with_new_cookies(cookies, answer.fields) if onward.startswith(origin + "/") else None
        url = onward
    else:
        raise JobError(f"The start page {run.options.url} redirects more than {MAX_REDIRECTS} times.")

    run.fetched_early = {
        split_origin(url)[1]: answer for url, answer in answers.items() if url.startswith(origin + "/")
    }
    site = replace(run.site, start=next(iter(run.fetched_early)))
    return replace(site, missing_page=await _missing_page(run, fetch))


def _check_allowed(site: Site, address: str) -> None:
    if refusal := site.gate.against_fetching(address):
        rule = site.gate.rule_behind(refusal, address)
        raise JobError(f"The start page {site.scope.url(address)} cannot be crawled: {refusal.meaning} ({rule}).")


def _onward(run: Run, answer: Answer, origins_tried: set[str]) -> str | None:
    """Where to go next, or None if this is the start page."""
    scope, url, document = run.site.scope, answer.url, document_of(run, answer)
    if answer.outcome is Outcome.OK:
        if (kind := media_type(answer.fields)) not in PAGE_TYPES:
            raise JobError(f"The start page {url} is not HTML, XHTML or PDF (Content-Type: {kind or 'none'}).")
        target = refresh_target(url, answer.fields, document)
        if target is None:
            return _canonical_twin(scope, answer, document, origins_tried)
    elif answer.outcome is not Outcome.REDIRECT or (target := redirect_target(url, answer.fields)) is None:
        raise JobError(f"Cannot get the start page {url}: {describe(answer)}.")
    address = scope.address_of(target)
    if address is None:
        where = "outside its folder" if scope.is_twin(split_origin(target)[0]) else "to another site"
        raise JobError(f"The start page {url} redirects {where}: {target}. Start there if that is the one you mean.")
    return target if scope.is_twin(split_origin(target)[0]) else scope.url(address)


def _canonical_twin(scope: Scope, answer: Answer, document: Document | None, origins_tried: set[str]) -> str | None:
    references = canonical_references(answer.url, answer.fields, document)
    canonicals = {url for base, href in references if (url := resolve(base, href))}
    if len(canonicals) != 1 or scope.public_url:
        return None
    origin = split_origin(canonicals.pop())[0]
    return origin + split_origin(answer.url)[1] if scope.is_twin(origin) and origin not in origins_tried else None


async def _missing_page(run: Run, fetch: Fetch) -> list[int]:
    address = run.site.folder + MADE_UP_NAME
    if run.site.gate.against_fetching(address):
        return []
    document = document_of(run, await fetch(run.site.scope.url(address)))
    if document is None or document.is_shell or not document.has_content:
        return []
    return [fingerprints.content_hash(document), fingerprints.gist(document, address)]

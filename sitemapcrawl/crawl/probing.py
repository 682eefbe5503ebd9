"""Learning what a site shows for a URL that does not exist."""

import asyncio
from collections import Counter
from dataclasses import replace

from sitemapcrawl.content import fingerprints
from sitemapcrawl.content.families import LARGE_FOLDER
from sitemapcrawl.crawl.config import RunConfig
from sitemapcrawl.crawl.reading import document_of
from sitemapcrawl.download.reply import AuxiliaryRequest, Fetch
from sitemapcrawl.outcomes import Outcome
from sitemapcrawl.web.site import Site

# Always the same, so that it makes one line in the site's reports of missing pages, and explains itself there.
MADE_UP_NAME = "sitemapcrawl-soft-404-check-qzxv"
MAX_FOLDERS = 20


async def missing_page(config: RunConfig, site: Site, fetch: Fetch, folder: str) -> tuple[int | None, bool]:
    """The word hash of the folder's page for a made-up URL, and whether it comes with status 200 instead of 404."""
    path = folder + MADE_UP_NAME
    if site.policy.fetch_refusal(path):
        return None, False
    reply = await fetch(AuxiliaryRequest(site.scope.url(path), retry=folder == site.folder, render=True))
    document = document_of(config, replace(reply, outcome=Outcome.OK) if reply.outcome is Outcome.GONE else reply)
    has_words = document and document.has_content and not document.is_shell
    return fingerprints.word_hash(document, path) if document and has_words else None, reply.status == 200


async def missing_pages_of_folders(config: RunConfig, site: Site, fetch: Fetch, sizes: Counter[str]) -> dict[int, int]:
    """By word hash: the size of the largest folder that shows it."""
    large = [
        (size, f"{folder}/") for folder, size in sizes.items() if size >= LARGE_FOLDER and f"{folder}/" > site.folder
    ]
    large = sorted(large)[-MAX_FOLDERS:]
    hashes = await asyncio.gather(*(missing_page(config, site, fetch, folder) for _, folder in large))
    return {found: size for (found, _), (size, _) in zip(hashes, large, strict=True) if found is not None}

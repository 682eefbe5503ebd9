"""Pages that stand in for the real one while something is wrong."""

import re

from sitemapcrawl.content.document import Document
from sitemapcrawl.content.regions import squeezed

MAX_NOTICE_TEXT = 1_000  # bytes
MAX_CHALLENGE_LINKS = 6

_TROUBLE = re.compile(
    rb"maintenance|wartung|mantenimiento|manutenzione|onderhoud|(?:temporarily|service)unavailable|beback(?:soon|shortly)"
    rb"|errorestablishing|(?:database|fatal|server|application)error|somethingwentwrong|tryagainlater|accessdenied"
)
_NO_RESULTS = re.compile(
    rb"no(?:data|results|items|entries|products|posts|articles)(?:were)?(?:found|todisplay|toshow|match)"
    rb"|nothing(?:was)?(?:found|matche[sd])"
)


def is_empty(document: Document) -> bool:
    """It has nothing for a reader, nor for a robot."""
    has_signs = document.title or document.links or document.head_links or document.refresh or document.meta("robots")
    return not (document.has_content or document.is_shell or has_signs)


def may_be_challenge(document: Document) -> bool:
    has_little = len(document.text) < MAX_NOTICE_TEXT and len(document.links) <= MAX_CHALLENGE_LINKS
    return has_little and not any("canonical" in (link["rel"] or "") for link in document.head_links)


def tells_of_trouble(document: Document) -> bool:
    """That means little, unless the page used to say something else."""
    text = document.text if len(document.text) < MAX_NOTICE_TEXT else squeezed(document.heading)
    return bool(_TROUBLE.search(text.lower()))


def tells_of_no_results(document: Document) -> bool:
    return len(document.text) < MAX_NOTICE_TEXT and bool(_NO_RESULTS.search(document.text.lower()))

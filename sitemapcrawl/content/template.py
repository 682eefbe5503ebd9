"""What a site's pages have in common, and so what is a page's own."""

from collections import Counter
from collections.abc import Collection, Iterable

from sitemapcrawl.content.fingerprints import largest
from sitemapcrawl.content.regions import ENTRY, PASSWORD, SUBSTANTIAL, Region, body_of

PAGES_OF_A_TEMPLATE = 5
MAX_STUB_PROSE = 40
MAX_STUB_LINKS = 300  # bytes of link text


class Template:
    def __init__(self, pages: Iterable[Collection[Region]]) -> None:
        """Takes one copy of each of some pages."""
        counts: Counter[int] = Counter()
        total = 0
        for regions in pages:
            counts.update({region.words for region in regions})
            total += 1
        least = min(PAGES_OF_A_TEMPLATE, max(2, total // 2 + 1))
        self._shared = {words for words, count in counts.items() if count >= least}

    def __contains__(self, region: Region) -> bool:
        """Whether many pages have it, digits aside."""
        return region.words in self._shared

    def own(self, regions: Iterable[Region]) -> list[Region]:
        return [region for region in body_of(regions) if region.words not in self._shared]

    def main_region(self, regions: Iterable[Region]) -> Region | None:
        return largest(self.own(regions))

    def is_only_a_form(self, regions: Collection[Region], traits: int = ENTRY) -> bool:
        """A form that many pages have, such as a login box, leaves the least of its own content to count."""
        forms = [region for region in regions if region.traits & traits]
        own_size = sum(region.size for region in self.own(regions))
        return bool(forms) and own_size < (1 if all(form in self for form in forms) else SUBSTANTIAL)

    def is_login(self, regions: Collection[Region]) -> bool:
        return self.is_only_a_form(regions, PASSWORD)

    def is_stub(self, regions: Iterable[Region]) -> bool:
        """Whether it has no more of its own than a heading and a link or two."""
        own = self.own(regions)
        return sum(each.prose for each in own) < MAX_STUB_PROSE and sum(each.link_size for each in own) < MAX_STUB_LINKS

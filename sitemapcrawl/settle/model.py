"""The site model: the template and the URL families, worked out from the stored facts."""

import json
from collections import Counter
from functools import cached_property

from sitemapcrawl.content.families import Families
from sitemapcrawl.content.regions import unpack
from sitemapcrawl.content.template import PAGES_OF_A_TEMPLATE, Template
from sitemapcrawl.ledger import observations
from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.ids import all_paths
from sitemapcrawl.protocol.extensions.images import Images

SAMPLE_PAGES = 5_000
SHARE_OF_FURNITURE = 0.25


class SiteModel:
    """Each part is learned when it is first needed. None depends on the order of the crawl."""

    def __init__(self, db: Database, size: int) -> None:
        self._db, self._one_in = db, max(1, size // SAMPLE_PAGES)

    @cached_property
    def template(self) -> Template:
        return Template(unpack(row.regions) for row in observations.sample(self._db, self._one_in))

    @cached_property
    def furniture(self) -> frozenset[str]:
        """The images that many pages have, such as logos and badges."""
        counts: Counter[str] = Counter()
        pages = 0
        for row in observations.sample(self._db, self._one_in):
            counts.update(image[0] for image in json.loads(row.extras or "{}").get(Images.name, ()))
            pages += 1
        least = max(PAGES_OF_A_TEMPLATE, SHARE_OF_FURNITURE * pages)
        return frozenset(place for place, count in counts.items() if count >= least)

    @cached_property
    def families(self) -> Families:
        families = Families()
        for _, path in all_paths(self._db):
            families.add(path)
        return families

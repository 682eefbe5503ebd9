"""The `sitemap` and `audit` spiders."""

import gc

gc.set_threshold(20_000)  # here, so that the imports that follow are spared most collections too

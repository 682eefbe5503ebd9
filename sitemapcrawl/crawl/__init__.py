"""The steps of a run that lie between Scrapy's components and the ledger."""

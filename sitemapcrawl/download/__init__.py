"""One HTTP client, for the crawl and for everything else."""

"""The `sitemap` and `audit` spiders."""

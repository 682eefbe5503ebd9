"""The sitemap protocol: writing, reading and validating. It knows neither Scrapy nor SQL."""

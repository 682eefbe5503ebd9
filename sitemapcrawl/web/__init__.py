"""Rules about URLs and pages. They know neither Scrapy nor SQL."""

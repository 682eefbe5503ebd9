"""Reading a page. These rules know neither Scrapy nor SQL."""

"""Scrapy extensions, one a file. settings.py loads them."""

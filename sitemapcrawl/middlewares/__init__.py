"""Downloader and spider middlewares, one a file. settings.py gives their order."""

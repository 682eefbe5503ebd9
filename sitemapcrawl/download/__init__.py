"""The downloader and its handlers."""

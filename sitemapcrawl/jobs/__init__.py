"""What each spider makes of a crawl."""

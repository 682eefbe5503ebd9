"""From finished files to a live sitemap that the engines know about."""

"""Running pages in a browser, for sites that need JavaScript."""

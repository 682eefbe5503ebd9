"""Views of the ledger for people: the summary, HTML, CSV and JSON."""

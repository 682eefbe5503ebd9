"""The audit: each check is declared once, beside the few lines that find its faults."""

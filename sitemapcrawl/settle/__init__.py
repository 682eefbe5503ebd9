"""Settling turns the stored facts into verdicts. It takes a ledger, a config and the time."""

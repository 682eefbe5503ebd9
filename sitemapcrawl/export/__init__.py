"""From the facts in the ledger to verdicts, entries and files."""

"""The ledger: the queue, the seen-set and the memory between runs. All SQL is here."""

"""Item pipelines, one a file. settings.py gives their order."""

"""From sources to scores. `pipeline.py` shows the whole way."""

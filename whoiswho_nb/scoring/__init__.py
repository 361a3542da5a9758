"""From two tables of papers to a score. `pipeline.py` shows the whole way.

`snd.py`, `rnd.py` and `ind.py` each hold one task: its formula, its rules and its mistakes.
"""

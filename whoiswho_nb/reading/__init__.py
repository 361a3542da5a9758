"""From any source to a table of papers. Nothing here knows a metric.

`sources.load` gives a `Table`, whose cells are as they came. `side.read_side` turns that into a
DataFrame with a row per paper, under our own column names.
"""

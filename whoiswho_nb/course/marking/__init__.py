"""How any answer is read, marked and kept. Nothing here knows a lesson."""

"""The workbench, and in `parts.py` the pieces that the course's widgets share with it.

A control proposes a new `State` (state.py). `workbench.py` takes it, has it remembered (memory.py)
and scored (outcome.py), and shows the `Outcome` (result_view.py, drill_down.py).
"""

# The launcher sets this, so that a kernel knows how large an upload its server lets through.
UPLOAD_LIMIT_VARIABLE = "WHOISWHO_NB_UPLOAD_LIMIT"

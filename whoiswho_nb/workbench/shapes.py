"""The input shapes, each with a tiny example to copy."""

import json
from collections.abc import Mapping, Sequence

from whoiswho_nb.reading.sources import Upload
from whoiswho_nb.scoring.scored import TASKS
from whoiswho_nb.showing import markup


def expected_shapes(samples: Mapping[str, Sequence[Upload]]) -> str:
    """HTML with each task's shapes, and links that download its files in `samples`."""
    panels = []
    for task, files in samples.items():
        sides = [
            f"<div><b>{task.upper()} {role}</b>: {markup.escape(form.layout)}, or the columns "
            f"{form.column_list()}</div><div><code>{markup.escape(json.dumps(form.example))}"
            "</code></div>"
            for role, form in TASKS[task].forms.items()
        ]
        panels.append(markup.box("".join(sides) + markup.download_links(dict(files))))
    return "".join(panels)

"""The input shapes, each with a tiny example to copy."""

import json
from collections.abc import Mapping, Sequence

from whoiswho_nb.inputs import Upload
from whoiswho_nb.inputs.columns import needed_columns
from whoiswho_nb.inputs.nested import SHAPES
from whoiswho_nb.views import markup

_NAMESAKES = {"li_wei": {"A": ["p1", "p2", "p3"], "B": ["p4"]}}
EXAMPLES = {
    ("snd", "truth"): _NAMESAKES,
    ("snd", "prediction"): {"li_wei": [["p1", "p2"], ["p3", "p4"]]},
    ("rnd", "truth"): _NAMESAKES,
    ("rnd", "prediction"): {"A": ["p1", "p2"], "B": ["p3", "p4"]},
    ("ind", "truth"): {"A": {"normal_data": ["p1", "p2", "p3"], "outliers": ["p4"]}},
    ("ind", "prediction"): {"A": {"p1": 0.9, "p2": 0.8, "p3": 0.3, "p4": 0.4}},
}


def expected_shapes(samples: Mapping[str, Sequence[Upload]]) -> str:
    panels = []
    for task, files in samples.items():
        sides = [
            f"<div><b>{task.upper()} {role}</b>: {markup.escape(SHAPES[task, role])}, or the "
            f"columns {needed_columns(task, role)}</div><div><code>"
            f"{markup.escape(json.dumps(EXAMPLES[task, role]))}</code></div>"
            for role in ("truth", "prediction")
        ]
        panels.append(markup.box("".join(sides) + markup.download_links(dict(files))))
    return "".join(panels)

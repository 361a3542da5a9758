import re

from tests.support import ROOT

LAYERS = [
    "messages",
    "notes",
    "inputs",
    "metrics",
    "analysis",
    "views",
    "results",
    "api",
    "widgets",
    "course",
    "cli",
]


def test_each_layer_imports_only_from_those_above_it():
    upward = []
    for rank, layer in enumerate(LAYERS):
        files = [*ROOT.glob(f"whoiswho_nb/{layer}.py"), *ROOT.glob(f"whoiswho_nb/{layer}/**/*.py")]
        assert files
        for path in files:
            text = path.read_text(encoding="utf-8")
            imported = re.findall(r"from whoiswho_nb(?:\.| import )(\w+)", text)
            upward += [(path.name, name) for name in imported if LAYERS.index(name) > rank]
    assert upward == []

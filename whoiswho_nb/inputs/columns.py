"""Column names: which spellings mean what, and which columns each task needs."""

import re
from collections.abc import Iterable

ALIASES = {
    "name": ("author_name", "block"),
    "author_id": ("aid", "author", "person_id"),
    "paper_id": ("pid", "paper", "pub_id", "publication_id"),
    "cluster": ("cluster_id", "cluster_label", "cid", "predicted_cluster"),
    "score": ("scores", "probability", "prob"),
    "label": ("labels",),
    "is_outlier": ("outlier",),
}

# One tuple per needed column, holding the columns that can serve, best first.
NEEDED: dict[tuple[str, str], list[tuple[str, ...]]] = {
    ("snd", "truth"): [("name",), ("author_id",), ("paper_id",)],
    ("snd", "prediction"): [("name",), ("cluster", "author_id", "label"), ("paper_id",)],
    ("rnd", "truth"): [("author_id",), ("paper_id",)],
    ("rnd", "prediction"): [("author_id",), ("paper_id",)],
    ("ind", "truth"): [("author_id",), ("paper_id",), ("is_outlier", "label")],
    ("ind", "prediction"): [("author_id",), ("paper_id",), ("score",)],
}


def _bare(heading: object) -> str:
    return re.sub(r"[\s_.\ufeff-]", "", heading).lower() if isinstance(heading, str) else ""


_MEANING = {_bare(alias): name for name, aliases in ALIASES.items() for alias in (name, *aliases)}


def find_columns(header: Iterable[object]) -> dict[str, list[int]]:
    """The positions that could hold each known column. Its own name beats an alias."""
    exact: dict[str, list[int]] = {}
    aliased: dict[str, list[int]] = {}
    for index, heading in enumerate(map(_bare, header)):
        if name := _MEANING.get(heading):
            (exact if heading == _bare(name) else aliased).setdefault(name, []).append(index)
    return aliased | exact


def is_header(cells: Iterable[object]) -> bool:
    return len(find_columns(cells)) >= 2


def needed_columns(task: str, role: str) -> str:
    return ", ".join(" or ".join(choices[:2]) for choices in NEEDED[task, role])

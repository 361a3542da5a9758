"""The lessons' notebooks: their order, where they are, and links into them. `progress()` and the
site follow the order, and tests hold the README and the link at each lesson's end to it."""

import json
from functools import cache
from pathlib import Path

from whoiswho_nb.showing import markup

FIRST_LESSON = "00_start_here.ipynb"
# After the first hour, the branches can be taken in any order.
ROUTE = {
    "the first hour": [FIRST_LESSON],
    "the derivations": [
        "01_snd_pairwise_f1.ipynb",
        "02_rnd_weighted_f1.ipynb",
        "03_ind_auc_and_map.ipynb",
        "07_self_test.ipynb",
    ],
    "tuning a model": ["05_from_model_to_score.ipynb", "06_score_your_own.ipynb"],
    "checking a scorer": [
        "04_when_scores_mislead.ipynb",
        "08_find_the_bug.ipynb",
        "09_judgement_test.ipynb",
    ],
    "submitting": ["10_the_benchmark.ipynb"],
}
BRANCH_OF = {file: branch for branch, files in ROUTE.items() for file in files}
FILE_OF = {file[:2]: file for file in BRANCH_OF}

# A wheel carries the course inside the package; a checkout has it beside the package.
_PACKAGED = Path(__file__).resolve().parent / "files"
COURSE_ROOT = _PACKAGED if _PACKAGED.is_dir() else _PACKAGED.parents[2]


@cache
def cells_of(lesson: str) -> list[str]:
    """The source of each cell of the package's own copy of a lesson, such as "08"."""
    notebook = json.loads((COURSE_ROOT / "notebooks" / FILE_OF[lesson]).read_bytes())
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def lesson_of(section: str) -> str:
    """The "03" of "Lesson 03, Ties"."""
    return section.removeprefix("Lesson ")[:2]


def link(section: str) -> str:
    """HTML for a link to a section, given as "Lesson 03, Ties", or to the top of "03"."""
    lesson, heading = lesson_of(section), section.partition(", ")[2]
    # A link with no heading does nothing where its notebook is the open one.
    title = cells_of(lesson)[0].splitlines()[0].removeprefix("# ")
    # JupyterLab does not decode an anchor, so "?" and "'" must not be percent-encoded.
    anchor = markup.escape((heading or title).replace(" ", "-"))
    text = markup.escape(section if heading else title)
    return f'<a class="wnb-link" href="{FILE_OF[lesson]}#{anchor}">{text}</a>'

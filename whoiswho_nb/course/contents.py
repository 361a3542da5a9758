"""The course's notebooks: where they are, what they ask, and links into them."""

import json
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from whoiswho_nb.course.route import BRANCH_OF
from whoiswho_nb.showing import markup

_ASKS = re.compile(r'course\.(?:check|exercise|predict)\(\s*"([^"]+)"')


class Lesson(NamedTuple):
    """One notebook. `exercises` gives the heading under which each exercise is asked, and
    `optional` names those that come after "Going further"."""

    file: str
    title: str
    exercises: dict[str, str]
    optional: set[str]
    code: str


def course_root() -> Path:
    """A wheel carries the course inside the package; a checkout has it beside the package."""
    packaged = Path(__file__).resolve().parent / "files"
    return packaged if packaged.is_dir() else packaged.parents[2]


def cell_sources(path: Path) -> list[tuple[str, str]]:
    """The type and the source of each cell of a notebook. A damaged notebook has none."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def _lesson(path: Path) -> Lesson:
    headings: list[str] = []
    exercises: dict[str, str] = {}
    optional, code = set(), ""
    for kind, source in cell_sources(path):
        if kind == "markdown":
            headings += re.findall(r"^#+ (.+)", source, re.MULTILINE)
        elif kind == "code":
            code += source
            for name in _ASKS.findall(source):
                exercises.setdefault(name, headings[-1] if headings else "")
                if any(heading.startswith("Going further") for heading in headings):
                    optional.add(name)
    return Lesson(path.name, headings[0] if headings else path.stem, exercises, optional, code)


def lessons() -> list[Lesson]:
    """The learner's own copies in the working folder, in the order of the route. Where there are
    none, the package's."""
    own = [Path(file) for file in BRANCH_OF if Path(file).exists()]
    paths = own or [course_root() / "notebooks" / file for file in BRANCH_OF]
    return [_lesson(path) for path in paths]


def link(text: str, file: str, heading: str = "") -> str:
    """HTML for a link to a notebook beside this one: to its top, or to a heading."""
    target = quote(file) + (f"#{quote(heading.replace(' ', '-'), safe=',:')}" if heading else "")
    return f'<a class="wnb-link" href="{target}">{markup.escape(text)}</a>'


def section_link(section: str) -> str:
    """A link to a section that is given as "Lesson 03, Ties"."""
    lesson, _, heading = section.partition(", ")
    number = lesson.removeprefix("Lesson ")
    return link(section, next(file for file in BRANCH_OF if file.startswith(number)), heading)

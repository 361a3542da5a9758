"""A learner's copy of the course: finding it, filling it, and bringing its lessons up to date."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from whoiswho_nb.course.route import BRANCH_OF, COURSE_ROOT
from whoiswho_nb.showing.saving import write_all

COPY_VERSION = 3
ASIDE = "before-upgrade-"
LESSONS = [Path("notebooks", file) for file in sorted(BRANCH_OF)]
FIGURES = [Path("figures", path.name) for path in COURSE_ROOT.glob("figures/*.png")]
# Copies before version 3 do not record their edition, so those editions are listed.
_UNRECORDED_EDITIONS = Path(__file__).parent / "data" / "editions.txt"


def course_here() -> Path:
    """The course that the working folder is in, or else the place for a new one."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        # A checkout of this project has the lessons too, and so do the copies that were set aside.
        is_other = (folder / "whoiswho_nb").is_dir() or folder.name.startswith(ASIDE)
        if not is_other and any((folder / lesson).exists() for lesson in LESSONS):
            return folder
    return Path("whoiswho-course")


def editions(notebook: Path) -> tuple[str, str]:
    """A digest of a notebook's cells as they are now, and as they were when it was copied.

    Running a notebook changes neither, though it may add an empty cell. A damaged one has none.
    """
    try:
        stored = json.loads(notebook.read_bytes())
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in stored["cells"]]
        now = sha256(json.dumps([cell for cell in cells if cell[1]]).encode()).hexdigest()
        unrecorded = now if now in _UNRECORDED_EDITIONS.read_text() else ""
        return now, stored["metadata"].get("whoiswho_nb", {}).get("edition", unrecorded)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return "damaged", ""


def _fresh_copy(file: Path) -> bytes:
    """A notebook's copy records its edition, so that a learner's edits do not make it look old."""
    source = COURSE_ROOT / file
    if file not in LESSONS:
        return source.read_bytes()
    notebook = json.loads(source.read_bytes())
    notebook["metadata"]["whoiswho_nb"] = {"version": COPY_VERSION, "edition": editions(source)[0]}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _write(folder: Path, files: dict[Path, bytes]) -> None:
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
    write_all({folder / file: content for file, content in files.items()})


def copy_course(folder: Path) -> None:
    """Copy the files that the folder lacks. Raises OSError."""
    _write(folder, {f: _fresh_copy(f) for f in LESSONS + FIGURES if not (folder / f).exists()})


def older_lessons(folder: Path) -> dict[Path, bool]:
    """The lessons of another edition than the package's, and whether the learner changed each."""
    own = {file: editions(folder / file) for file in LESSONS if (folder / file).exists()}
    older = [file for file in own if editions(COURSE_ROOT / file)[0] not in own[file]]
    return {file: own[file][0] != own[file][1] for file in older}


def replace_lessons(folder: Path, lessons: Sequence[Path]) -> Path:
    """Put the package's lessons in place of these, and give the new folder that keeps the old ones.

    Nothing is replaced until all that is old is safe. Raises OSError.
    """
    # The figures go too, so that the old lessons still show their own.
    files = [*lessons, *FIGURES]
    aside = next(path for n in count(1) if not (path := folder / f"{ASIDE}{n}").exists())
    _write(aside, {file: (folder / file).read_bytes() for file in files})
    _write(folder, {file: _fresh_copy(file) for file in files})
    return aside

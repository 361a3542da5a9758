"""Copies the course to a learner's folder, and starts JupyterLab there."""

import json
import os
import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from whoiswho_nb.course.route import COURSE_ROOT, FIRST_LESSON
from whoiswho_nb.errors import InputError
from whoiswho_nb.showing.saving import write_all
from whoiswho_nb.workbench import UPLOAD_LIMIT_VARIABLE

UPLOAD_LIMIT = 256 * 2**20
FIRST_NOTEBOOK = f"notebooks/{FIRST_LESSON}"
COPY_VERSION = 3
WORKSPACES = ".jupyter-workspaces"
_MESSAGE_OVERHEAD = 2**16


def _course_files() -> list[Path]:
    """The notebooks and their figures, as paths within a course folder."""
    root = COURSE_ROOT
    found = [*root.glob("notebooks/*.ipynb"), *root.glob("figures/*.png")]
    return sorted(path.relative_to(root) for path in found)


def _edition(notebook: Path) -> str:
    """A digest of the cells' sources, which running a notebook does not change."""
    cells = json.loads(notebook.read_bytes())["cells"]
    sources = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    return sha256(json.dumps(sources).encode()).hexdigest()


def _fresh_copy(file: Path) -> bytes:
    """A notebook's copy records its edition, so that a learner's edits do not make it look old."""
    source = COURSE_ROOT / file
    if file.suffix != ".ipynb":
        return source.read_bytes()
    notebook = json.loads(source.read_bytes())
    notebook["metadata"]["whoiswho_nb"] = {"version": COPY_VERSION, "edition": _edition(source)}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _edition_when_copied(copy: Path) -> str:
    try:
        return str(json.loads(copy.read_bytes())["metadata"]["whoiswho_nb"]["edition"])
    except (OSError, ValueError, LookupError, TypeError):
        return _edition(copy)  # copies before version 3 record none


def older_lessons(folder: Path) -> list[Path]:
    """The notebooks in a course folder that were copied from another edition than the package's."""
    copies = [f for f in _course_files() if f.suffix == ".ipynb" and (folder / f).exists()]
    return [f for f in copies if _edition_when_copied(folder / f) != _edition(COURSE_ROOT / f)]


def copy_course(folder: Path) -> None:
    """Copy the files that the folder lacks."""
    try:
        for file in _course_files():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            if not (folder / file).exists():
                write_all({folder / file: _fresh_copy(file)})
    except OSError as error:
        raise InputError(
            f'The course cannot be copied to "{folder}" ({error.strerror}). Give another folder.'
        ) from None


def upgrade_course(folder: Path) -> str:
    """Move the older lessons to a new folder, put the package's in their place, and say so."""
    older = older_lessons(folder)
    if not older:
        return "Your lessons are up to date."
    # The figures go too, so that the old lessons still show their own.
    files = older + [file for file in _course_files() if file.suffix != ".ipynb"]
    names = (folder / f"before-upgrade-{n}" for n in count(1))
    aside = next(name for name in names if not name.exists())
    drafts = {file: folder / file.with_name(f".{file.name}.new") for file in files}
    try:
        # Nothing moves until all that is new is written.
        write_all({draft: _fresh_copy(file) for file, draft in drafts.items()})
        for file, draft in drafts.items():
            (aside / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).rename(aside / file)
            draft.rename(folder / file)
    except OSError as error:
        places = f'"{folder}" or "{aside}"' if aside.exists() else f'"{folder}"'
        raise InputError(
            f"The upgrade stopped ({error.strerror}). Each of your copies is whole, in {places}."
        ) from None
    return f"Upgraded {_numbers(older)}. Your old copies are in {aside}, and your progress stays."


def _numbers(lessons: list[Path]) -> str:
    return ", ".join(lesson.name[:2] for lesson in lessons)


def _has_open_notebooks(workspaces: Path) -> bool:
    try:
        layout = json.loads(min(workspaces.glob("default-*")).read_bytes())["data"]
        return '"notebook:' in json.dumps(layout["layout-restorer:data"]["main"])
    except (OSError, ValueError, LookupError, TypeError):
        return False


def lab_arguments(folder: Path, extra: Sequence[str]) -> list[str]:
    """JupyterLab's options for a course folder, followed by the user's `extra` ones."""
    root = folder.resolve()
    # JupyterLab reopens a workspace's tabs by itself, so the course gets a workspace of its own.
    start = "/lab" if _has_open_notebooks(root / WORKSPACES) else f"/lab/tree/{FIRST_NOTEBOOK}"
    ours = {
        "--ServerApp.root_dir": str(root),
        "--LabApp.workspaces_dir": str(root / WORKSPACES),
        "--LabApp.default_url": start,
    }
    # Jupyter will not start if a config file prefers a folder outside the root.
    if not any(re.match(r"--\S*(preferred|root|notebook)[-_]dir", word) for word in extra):
        ours |= {"--ServerApp.preferred_dir": str(root), "--FileContentsManager.preferred_dir": ""}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["--ServerApp.allow_root"] = "True"
    # Jupyter refuses an option that is given twice, so the user's replaces ours.
    given = {word.partition("=")[0] for word in extra}
    if "--notebook-dir" in given:
        given.add("--ServerApp.root_dir")
    return [f"{name}={value}" for name, value in ours.items() if name not in given] + [*extra]


def _raise_upload_limit(settings: dict[str, Any]) -> None:
    """Done on the ready server, since an option would replace all the user's tornado_settings."""
    size = "websocket_max_message_size"
    settings[size] = max(settings.get(size) or 0, UPLOAD_LIMIT + _MESSAGE_OVERHEAD)
    os.environ[UPLOAD_LIMIT_VARIABLE] = str(settings[size] - _MESSAGE_OVERHEAD)


def launch(folder: Path, extra: Sequence[str], upgrade: bool = False) -> None:
    """Bring the course to the folder, and run JupyterLab there, with `extra` options."""
    folder = folder.expanduser()
    try:
        copy_course(folder)
    except InputError as error:
        if not os.access(folder / FIRST_NOTEBOOK, os.R_OK):
            raise
        print(f"{error} Opening the notebooks that are there.", flush=True)
    print(f"The course is in {folder}.", flush=True)
    if upgrade:
        print(upgrade_course(folder), flush=True)
    elif older := older_lessons(folder):
        print(
            f"There are newer lessons than your {_numbers(older)}. To get them, start again with "
            "--upgrade. It keeps your copies, in a folder of their own, and your progress.",
            flush=True,
        )
    # A "python3" kernel installed for the user may belong to a Python without this package.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")

    from jupyterlab.labapp import LabApp

    class CourseServer(LabApp.serverapp_class):  # type: ignore[misc]
        """JupyterLab's server, with room for large uploads."""

        def start(self) -> None:
            _raise_upload_limit(self.web_app.settings)
            super().start()

    LabApp.serverapp_class = CourseServer
    LabApp.launch_instance(argv=lab_arguments(folder, extra))

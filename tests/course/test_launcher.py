import errno
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import nbformat
import pytest

from tests.course.learner import old_copy
from tests.support import ROOT
from whoiswho_nb import InputError
from whoiswho_nb.cli import main
from whoiswho_nb.course import launcher
from whoiswho_nb.course.launcher import FIRST_NOTEBOOK, WORKSPACES, copy_course, lab_arguments


def test_a_learners_files_are_never_overwritten(tmp_path):
    copy_course(tmp_path)
    mine, figure = tmp_path / FIRST_NOTEBOOK, tmp_path / "figures" / "three_tasks.png"
    mine.write_text("my answers")
    figure.unlink()
    copy_course(tmp_path)
    assert mine.read_text() == "my answers" and figure.exists()


def test_the_users_options_replace_ours_and_security_is_left_to_jupyter():
    arguments = lab_arguments(Path("course"), ["--LabApp.default_url=/lab", "--port", "9000"])
    assert [word for word in arguments if "default_url" in word] == ["--LabApp.default_url=/lab"]
    assert arguments[-2:] == ["--port", "9000"]
    assert not any("token" in word or ".ip" in word for word in arguments)


def test_a_failed_copy_leaves_no_half_file(tmp_path, monkeypatch):
    write = Path.write_bytes

    def fill_the_disk(path, content):
        write(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space"):
        patch.setattr(Path, "write_bytes", fill_the_disk)
        copy_course(tmp_path)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize("layout", ["", "[]", '{"data": {"layout-restorer:data": {"main": {}}}}'])
def test_with_no_notebook_left_open_the_course_starts_at_the_first(tmp_path, layout):
    (tmp_path / WORKSPACES).mkdir()
    (tmp_path / WORKSPACES / "default-37a8.jupyterlab-workspace").write_text(layout)
    assert f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}" in lab_arguments(tmp_path, [])


@pytest.fixture
def lab(monkeypatch):
    monkeypatch.setattr("jupyterlab.labapp.LabApp", app := Mock(serverapp_class=object))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return app


@pytest.fixture
def old_course(tmp_path):
    """The second release's notebooks and progress, with a figure and a file of the learner's."""
    shutil.copytree(ROOT / "tests/release/85422bf/stored", tmp_path / "notebooks")
    for lesson in FIRST_NOTEBOOK, "notebooks/07_self_test.ipynb":
        old_copy(tmp_path / lesson)
    copy_course(tmp_path)
    (tmp_path / "figures/workbench.png").write_text("an old figure")
    return tmp_path


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_lesson_that_was_run_or_edited_is_not_called_old(tmp_path, lab, capsys):
    copy_course(tmp_path)
    edited = nbformat.read(tmp_path / FIRST_NOTEBOOK, as_version=4)
    edited.cells[0].source += " My own note."
    nbformat.write(edited, tmp_path / FIRST_NOTEBOOK)
    without_record = nbformat.read(ROOT / "notebooks/07_self_test.ipynb", as_version=4)
    without_record.cells[-1].outputs = []
    nbformat.write(without_record, tmp_path / "notebooks/07_self_test.ipynb")
    before = files_in(tmp_path)
    assert main(["lab", str(tmp_path)]) == 0 and "newer" not in capsys.readouterr().out
    assert main(["lab", str(tmp_path), "--upgrade"]) == 0
    assert "up to date" in capsys.readouterr().out and files_in(tmp_path) == before


def test_a_copy_is_old_once_the_packages_lesson_changes(tmp_path, monkeypatch):
    for name in "mine", "package":
        copy_course(tmp_path / name)
    monkeypatch.setattr(launcher, "course_root", lambda: tmp_path / "package")
    lesson = tmp_path / "package" / FIRST_NOTEBOOK
    lesson.write_bytes(lesson.read_bytes().replace(b"course.progress()", b"course.progress( )"))
    assert launcher.older_lessons(tmp_path / "mine") == [Path(FIRST_NOTEBOOK)]


def test_each_upgrade_moves_the_old_copies_to_a_folder_of_its_own(old_course, lab, capsys):
    before, older = files_in(old_course), launcher.older_lessons(old_course)
    main(["lab", str(old_course)])
    assert "newer lessons than your 00, " in capsys.readouterr().out
    assert files_in(old_course) == before
    main(["lab", "--upgrade", str(old_course)])
    assert launcher.older_lessons(old_course) == []
    (old_course / FIRST_NOTEBOOK).write_text("damaged")
    main(["lab", "--upgrade", str(old_course)])
    moved = files_in(old_course / "before-upgrade-1")
    assert set(older) < set(moved) and before.items() <= (files_in(old_course) | moved).items()
    assert (old_course / "before-upgrade-2" / FIRST_NOTEBOOK).read_text() == "damaged"
    assert files_in(old_course / "figures") == files_in(ROOT / "figures")


@pytest.mark.parametrize(("step", "fails_at"), [("write_bytes", 3), ("rename", 3), ("rename", 4)])
def test_an_upgrade_that_fails_loses_nothing(old_course, monkeypatch, step, fails_at):
    before, real, calls = files_in(old_course), getattr(Path, step), count(1)

    def fail_once(*arguments):
        if next(calls) == fails_at:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, step, fail_once)
    with pytest.raises(InputError, match="No space"):
        launcher.upgrade_course(old_course)
    moved = files_in(old_course / "before-upgrade-1")
    assert bool(moved) == (step == "rename")
    kept = {f: content for f, content in files_in(old_course).items() if f in before}
    assert kept | moved == before
    copy_course(old_course)
    launcher.upgrade_course(old_course)
    assert launcher.older_lessons(old_course) == []


def test_a_read_only_course_still_opens(tmp_path, monkeypatch, lab, capsys):
    copy_course(tmp_path / "old")
    (tmp_path / "old/notebooks/08_find_the_bug.ipynb").unlink()
    refusal = OSError(errno.EROFS, "Read-only file system")
    monkeypatch.setattr(Path, "write_bytes", Mock(side_effect=refusal))
    with pytest.raises(InputError, match="Read-only"):
        launcher.launch(tmp_path / "new", [])
    launcher.launch(tmp_path / "old", [])
    assert lab.launch_instance.call_count == 1 and "that are there" in capsys.readouterr().out


def test_a_larger_upload_limit_is_kept(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    launcher._raise_upload_limit(settings := {"websocket_max_message_size": 2**30})
    assert settings == {"websocket_max_message_size": 2**30}
    assert 2**29 < int(os.environ[launcher.UPLOAD_LIMIT_VARIABLE]) < 2**30


@pytest.mark.slow
def test_jupyterlabs_own_help_is_shown():
    command = [sys.executable, "-m", "whoiswho_nb", "lab", "--", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--LabApp" in done.stdout

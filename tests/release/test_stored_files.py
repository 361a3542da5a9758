"""The files in a release's `stored` folder were written by that release, and must open whole."""

import json
import re
import shutil
from pathlib import Path

import pytest

from whoiswho_nb import course

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("*/stored")), ids=lambda path: path.parent.name)
def stored(request, tmp_path, monkeypatch):
    """A learner's folder, with the release's files. Gives the files as released."""
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda name: json.loads((request.param / name).read_bytes())


def sent_to_browser(widget):
    own = json.dumps(widget.get_state(), default=str, ensure_ascii=False)
    return own + "".join(map(sent_to_browser, getattr(widget, "children", ())))


@pytest.mark.parametrize("written_again", [False, True])
def test_progress_opens_whole(stored, written_again):
    if written_again:
        assert course.check("two-authors", "5/6").correct
    for key, entries in stored("whoiswho_progress.json")["answers"].items():
        test, _, seed = key.partition(" ")
        form = getattr(course, test)(int(seed)).form() if seed else course.exercise(key)
        shown = sent_to_browser(form)
        assert all(json.dumps(text, ensure_ascii=False) in shown for text, _ in entries), key
        if marks := {"SelfTest 1": "12 of 15", "JudgementTest 1": "11 of 15"}.get(key):
            assert marks in shown
    line = course.progress().line
    for lesson, count in ("01", 3), ("02", 1), ("07", 12), ("08", 3), ("09", 11):
        assert re.search(rf"\b{lesson}\D+{count}( of |/)", line), line

"""What nbval does not see in the stored notebooks."""

import json
import re
import subprocess
import sys

import nbformat
import pytest

from tests.support import ROOT
from tools import export_html
from tools.refresh_notebooks import NOTEBOOKS, WIDGET_VIEW, run
from whoiswho_nb import course
from whoiswho_nb.course.exercises import EXERCISES
from whoiswho_nb.course.questions import Question

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def source(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


def outputs(path):
    return [output for cell in cells(path, "code") for output in cell.outputs]


def output_text(path):
    return "\n".join(o.get("text") or o.data["text/plain"] for o in outputs(path))


@each_notebook
def test_stored_outputs_are_complete_and_clean(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1))
    assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in outputs(path))
    assert not re.search(r"Warning|/(work|root|tmp|home|Users)/|Box\(children", output_text(path))
    assert "widgets" not in nbformat.read(path, as_version=4).metadata
    text = path.read_text(encoding="utf-8")
    assert WIDGET_VIEW not in text and not re.search("nbval[-_]", text, re.IGNORECASE)
    assert path.stat().st_size < 1_000_000


@each_notebook
def test_every_picture_has_alt_text_and_every_explorer_a_summary(path):
    for cell in cells(path, "code"):
        pictures = [o for o in cell.outputs if "image/png" in o.get("data", {})]
        assert all(len(picture.metadata["image/png"]["alt"]) > 30 for picture in pictures)
        if "_explorer(" in cell.source:
            assert "%" in pictures[0].data["text/plain"]


@each_notebook
def test_percentages_in_the_prose_are_computed_by_a_cell(path):
    claimed = set(re.findall(r"\d+\.\d\d%", source(path, "markdown")))
    format_examples = {"51.52%"} if path.stem == "07_self_test" else set()
    assert claimed - format_examples <= set(re.findall(r"\d+\.\d\d%", output_text(path)))


@each_notebook
def test_a_lesson_has_its_frame_and_uses_only_public_names(path):
    prose, code = source(path, "markdown"), source(path, "code")
    assert "**Objectives.**" in prose and "**Time.**" in prose and "## Summary" in prose
    assert set(re.findall(r"\bcourse\.(\w+)", code)) <= set(course.__all__)
    imports = {line for line in code.splitlines() if "whoiswho_nb" in line}
    assert imports <= {"import whoiswho_nb as wnb", "from whoiswho_nb import course"}
    for target in re.findall(r"\]\(([^)]+)\)", prose):
        assert (path.parent / target).exists()


def test_each_exercise_is_asked_in_the_words_that_its_check_marks():
    asked = []
    for path in NOTEBOOKS:
        names = re.findall(r'course\.check\("([\w-]+)"', source(path, "code"))
        numeric = [EXERCISES[name] for name in names if isinstance(EXERCISES[name], Question)]
        assert all(q.text in source(path, "markdown").replace("`", "") for q in numeric)
        if path.name[:2] in ("01", "02", "03", "04"):
            assert len(names) >= 3 and 0 < len(numeric) < len(names)
        asked += names
    assert sorted(asked) == sorted(EXERCISES)


def test_the_sections_to_reread_exist():
    for question in course.SelfTest().questions.values():
        number, heading = re.fullmatch(r"Lesson (\d+), (.+)", question.section).groups()
        assert f"## {heading}\n" in source(NOTEBOOKS[int(number)], "markdown")


@each_notebook
def test_a_notebook_runs_alone_in_any_folder(path, tmp_path):
    executed = run(path, tmp_path)
    assert all(cell.execution_count for cell in executed.cells if cell.cell_type == "code")


def test_nbval_fails_when_a_stored_34_of_66_is_changed(tmp_path):
    notebook = json.loads(NOTEBOOKS[0].read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = json.loads(json.dumps(cell["outputs"]).replace("34/66", "35/66"))
    (changed := tmp_path / "changed.ipynb").write_text(json.dumps(notebook))
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-q", changed]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert "1 failed" in done.stdout and "35/66" in done.stdout


def test_the_html_export_has_pictures_alt_text_and_working_links(tmp_path):
    export_html.export(tmp_path)
    pages = {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()}
    assert len(pages) == len(NOTEBOOKS)
    assert 'alt="A triangular grid' in pages["01_snd_pairwise_f1.html"]
    assert re.search(r'alt="Three panels[^>]*src="data:image/png', pages["00_start_here.html"])
    assert set(re.findall(r'href="(0[^"]+)"', "".join(pages.values()))) == set(pages) - {
        "00_start_here.html"
    }

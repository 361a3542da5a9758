"""Lesson 00: its answers held against the package, its exit check, and the files that it writes."""

import nbformat
import pytest

import whoiswho_nb as wnb
from tools.refresh_notebooks import NOTEBOOKS
from whoiswho_nb import course
from whoiswho_nb.course.content.first_hour import EXERCISES as ASKED

EXIT_CHECK = [name for name in ASKED if name.startswith("exit-")]


def snd(*names):
    """Each name is its authors and its clusters, written as words of one letter for each paper."""
    sides = [
        {place: list(map(list, words.split())) for place, words in enumerate(side)}
        for side in zip(*names, strict=True)
    ]
    return wnb.score(*sides, task="snd").metrics


def rnd(true_authors, given_to):
    given = [None if author == "-" else author for author in given_to]
    return wnb.rnd_score(list(true_authors), given)


def ind(*profiles, high_score="normal"):
    """Each profile is the scores of its normal papers and those of its outliers."""
    truth, prediction = {}, {}
    for author, (normal, outliers) in enumerate(profiles):
        papers = list(range(len(normal) + len(outliers)))
        truth[author] = {"normal_data": papers[: len(normal)], "outliers": papers[len(normal) :]}
        prediction[author] = dict(enumerate(normal + outliers))
    return wnb.score(truth, prediction, high_score=high_score).metrics


def test_every_answer_is_the_packages():
    example = snd(("abcdefghijkl", "abcdefgh ijkl"))
    alpha = wnb.score({"A": range(12), "B": range(12, 100)}, {"A": range(4, 14)}).table.loc["A"]
    warm_up = wnb.score({"A": range(20), "B": range(20, 50)}, {"A": range(6, 22)}).table.loc["A"]
    a, b = ([0.9, 0.7, 0.6, 0.5], [0.8, 0.4]), ([0.6, 0.5, 0.2], [0.4, 0.3, 0.1])
    two_profiles = ind(([0.9, 0.7, 0.6], [0.8]), ([0.4, 0.2], [0.3, 0.2, 0.1]))
    suspicion = ind(([0.1, 0.2, 0.3, 0.6, 0.7], [0.65]), high_score="outlier")
    computed = {
        "warm-up": warm_up["precision"],
        "example-pairwise-recall": example["recall"],
        "example-pairwise-f1": example["f1"],
        "example-precision": alpha["precision"],
        "example-recall": alpha["recall"],
        "first-weighted-f1": rnd("AAAAAABB", "AABBB-BB"),
        "first-auc": ind(b)["auc"],
        "first-average-precision": ind(b)["map"],
        "first-weighted-auc": ind(a, b)["auc"],
        "first-map": ind(a, b)["map"],
        "exit-pairwise-f1": snd(("abcdefg hi", "abcde fghi"))["f1"],
        "exit-macro-f1": snd(("abcdefgh", "abcd efgh"), ("ab c", "abc"))["f1"],
        "exit-weighted-f1": rnd("AAAAAAAABB", "AAAABBBBB-"),
        "exit-weighted-auc": two_profiles["auc"],
        "exit-average-precision": ind(([0.9, 0.8, 0.6, 0.1], [0.4, 0.2]))["map"],
        "exit-score-direction": suspicion["auc"],
    }
    calculations = {name: asked for name, asked in ASKED.items() if hasattr(asked, "wrong")}
    assert computed == pytest.approx({name: float(q.answer) for name, q in calculations.items()})
    assert [name for name, asked in calculations.items() if not asked.is_clear()] == []


@pytest.mark.parametrize("name", EXIT_CHECK)
def test_only_a_wrong_exit_answer_links_to_a_section_of_lesson_00(name):
    form = course.exercise(name)
    for answer, links in [(ASKED[name].wrong[0][0], 1), ("0.001", 1), (ASKED[name].answer, 0)]:
        form.sheet.entries = [[str(answer), True]]
        assert form.sheet.replies["remarks"][0].count('href="00_start_here.ipynb#') == links


def run_all():
    """Run the notebook's code in the working folder, and give the names that it made."""
    names = {}
    for cell in nbformat.read(NOTEBOOKS[0], as_version=4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


def test_an_edited_file_outlasts_run_all_and_a_deleted_one_comes_back(learners_folder, capsys):
    by_hand = run_all()
    folder = learners_folder / "lesson_00_files"

    def scored(task):
        return wnb.score(folder / f"{task}_truth.csv", folder / f"{task}_prediction.csv", task=task)

    assert (scored("rnd").value, scored("ind").value) == (
        by_hand["rnd"].value,
        by_hand["ind"].value,
    )
    before, edited = scored("snd").metrics, folder / "snd_prediction.csv"
    edited.write_text(edited.read_text().replace("e,2", "e,4"))
    (folder / "rnd_truth.csv").unlink()
    run_all()

    after = scored("snd").metrics
    assert "yi_wang,e,4" in capsys.readouterr().out and (folder / "rnd_truth.csv").exists()
    assert after["precision"] > before["precision"] and after["recall"] == before["recall"]
    assert ASKED["edit-the-file"].answer == "Precision rises, and recall stays"
    assert f"F1 of {after['f1']:.2%}" in ASKED["edit-the-file"].reason

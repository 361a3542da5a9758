"""What the workbench reads, asks and shows. tests/browser has the same in a real browser."""

import base64
import io
import json
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.support import CASES, PAIRS, VALUES, frames
from tests.workbench.screen import (
    choose,
    chosen,
    find,
    markup,
    open_row,
    part,
    paste,
    press,
    run_python_call,
    table,
    text,
    type_path,
    upload,
)
from whoiswho_nb import course
from whoiswho_nb.reading import files

PROFILE = {"A": {"normal_data": ["a", "b", "d"], "outliers": ["c"]}}
DOUBTS = "author_id,paper_id,doubt\nA,a,0.1\nA,b,0.8\nA,c,0.6\nA,d,0.3"  # 2/3, if high is outlier


def opened(truth, prediction, **options):
    bench = wnb.workbench(**options)
    upload(bench, "truth", "truth", truth)
    upload(bench, "prediction", "first", prediction)
    return bench


@pytest.mark.parametrize("task", PAIRS)
def test_python_objects_are_scored_at_once(task):
    truth, prediction = frames(task)
    bench = wnb.workbench(truth, io.StringIO(prediction.to_csv(index=False)))
    bench.refresh()
    assert bench.result.value == pytest.approx(VALUES[task])
    assert chosen(bench, "Task") == f"{task.upper()} (detected)"


def test_ind_scores_can_be_series():
    scores = {"A": pd.Series({"a": 0.9, "b": 0.2, "c": 0.4, "d": 0.7})}
    assert wnb.workbench(PROFILE, scores).result.value == 2 / 3


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_every_edge_case_is_shown_or_asked_about(case):
    bench = wnb.workbench(case["truth"], case["prediction"], task=case["task"], **case["options"])
    if "metrics" not in case:
        assert bench.result is None and part(bench, "question")
        return
    open_row(bench, "groups", key := bench.result.table.index[0])
    assert bench.result.metrics == pytest.approx(case["metrics"])
    assert key in text(part(bench, "detail"))


def test_options_are_passed_on_and_checked():
    assert wnb.workbench(*PAIRS["ind"], high_score="outlier").result.value == pytest.approx(1 / 3)
    assert wnb.workbench(task="CND").result.task == "rnd"
    with pytest.raises(wnb.InputError):
        wnb.workbench(missing="drop")
    bench = wnb.workbench(*frames("ind"), task="ind", prediction_columns={"score": "y_prde"})
    assert bench.result is None and 'no heading "y_prde"' in text(part(bench, "prediction"))
    choose(bench, score="score")
    assert bench.result.value == 2 / 3


@pytest.mark.parametrize("absent", [{"prediction": [1]}, {"truth": ["x,y"], "prediction": [0]}, []])
def test_absent_labels_can_hold_for_one_side(absent):
    pair = {"n": {"0": ["a", "b", "c"], "x,y": ["d"]}}, {"n": {"0": ["a", "d"], "1": ["b", "c"]}}
    shown = wnb.workbench(*pair, task="snd", na_values=absent).result
    assert shown.to_dict() == wnb.score(*pair, task="snd", na_values=absent).to_dict()


@pytest.mark.parametrize(
    ("truth", "prediction", "place", "answers", "value"),
    [
        (
            {"0": ["a", "b"], "1": ["c"]},
            {"1": ["a", "b"], "0": ["c"]},
            None,
            ["Score as SND"],
            1,
        ),
        (
            "author_id,paper_id,label\nA,a,1\nA,b,1\nA,c,0\nA,d,1\nA,e,?\nA,f,tbd",
            {"A": {"a": 4, "b": 1, "c": 2, "d": 3}},
            "truth",
            ['Read "label" as is_normal', 'Treat "?" as absent', 'Treat "tbd" as absent'],
            2 / 3,
        ),
        (
            PROFILE,
            "author_id,paper_id,score,prob\nA,a,1,4\nA,b,1,1\nA,c,0,2\nA,d,1,3",
            "prediction",
            ['Read "prob" as score'],
            2 / 3,
        ),
        (
            {"A": ["a", "b"], "B": ["c"]},
            "paper_id,author_id,pred\na,A,A\nb,A,A\nc,B,A",
            "prediction",
            ['Read "pred" as author_id'],
            8 / 15,
        ),
        (
            "who,author_id,paper_id\nli,A,a\nli,A,b\nwu,B,c\nwu,B,d",
            "cluster,paper_id\n0,a\n0,b\n0,c\n0,d",
            "truth",
            ["There is no name"],
            0.5,
        ),
        (
            [["a", "b"], ["c", "d"]],
            "name,cluster,paper_id\nli,0,a\nli,0,b\nwu,0,c\nwu,0,d",
            "prediction",
            ["There is no name"],
            0.5,
        ),
        (
            {"n": [["a", "b"], ["c"], ["d"]]},
            "cluster,paper_id\nk,a\nk,b\nNA,c\nNA,d",
            "prediction",
            ['Treat "NA" as absent'],
            1,
        ),
        (
            {"n": {"A": ["a", "b"], "NA": ["c", "d"]}},
            {"n": [["a", "b"], ["c"], ["d"]]},
            "truth",
            ["Keep every label"],
            2 / 3,
        ),
        (
            PROFILE,
            {"A": {"a": 1, "b": 4, "c": 3}},
            "prediction",
            ["Missing papers: skip"],
            0.5,
        ),
        (
            PROFILE,
            {"A": {"a": 1, "b": 2, "c": 3}},
            "prediction",
            ["Missing papers: penalize", "A high score means: outlier"],
            2 / 3,
        ),
        (
            {"n": [["a", "b"], ["c"]]},
            {"n": [["a", "c"], ["a", "b"]]},
            "prediction",
            ["Official arithmetic: on"],
            1,
        ),
    ],
)
def test_a_question_stands_by_its_file_and_holds_back_the_score(
    truth, prediction, place, answers, value
):
    bench = opened(truth, prediction)
    for answer in answers:
        assert bench.result is None and "No score yet" in text(bench) and "pass " not in text(bench)
        press(part(part(bench, place) if place else bench.children[1], "question"), answer)
    assert bench.result.value == pytest.approx(value) and not part(bench, "question")


def test_columns_that_point_to_ind_lead_there():
    bench = opened("author_id,paper_id,y\nA,a,1\nA,c,0", "author_id,paper_id,score\nA,a,1\nA,c,0")
    press(bench, "Score as IND")
    choose(part(bench, "truth"), label="y (1 means normal)")
    assert bench.result.metrics["auc"] == 1


def test_the_classes_can_be_said_again_and_another_task_tried():
    bench = opened("author_id,paper_id,y\nA,a,0\nA,b,0\nA,c,1\nA,d,0", DOUBTS, task="ind")
    choose(part(bench, "prediction"), score="doubt")
    choose(bench, "A high score means", "outlier")
    for meaning, value in ("outlier", 2 / 3), ("normal", 1 / 3), ("outlier", 2 / 3):
        choose(bench, label=f"y (1 means {meaning})")
        assert bench.result.value == pytest.approx(value)
    choose(bench, "Task", "RND")
    assert "Which one is the model's?" in text(part(bench, "prediction"))
    choose(bench, "Task", "IND")
    assert bench.result.value == pytest.approx(2 / 3)


def test_a_truth_with_no_names_shows_the_prediction_to_have_none():
    rows = "paper_id\nli,0,a\nli,0,b\nwu,0,c\nwu,0,d"
    bench = opened("name,author_id," + rows.replace("wu,0", "wu,1"), "name,cluster," + rows)
    choose(part(bench, "truth"), name="none")
    assert (bench.result.value, chosen(part(bench, "prediction"), "name")) == (0.5, "none")


def test_a_second_model_is_asked_about_its_own_headings():
    bench = opened({"A": ["a", "b"]}, {"A": ["a"]})
    press(bench, "Add a model")
    upload(bench, "prediction 2", "odd.csv", "doc,to\na,A\nb,A")
    assert bench.result is None and bench.comparison is None
    choose(part(bench, "prediction 2"), paper_id="doc", author_id="to")
    assert bench.comparison.table["f1"].to_dict() == {"first": pytest.approx(2 / 3), "odd": 1}


def give_by(route, bench, name, content):
    if route == "path":
        Path(name).write_text(content)
        type_path(bench, "prediction", name)
        press(bench, "Score")
    elif route == "paste":
        paste(bench, "prediction", content)
    else:
        upload(bench, "prediction", name, content)


@pytest.mark.parametrize("remember", [None, "kept.json"])
@pytest.mark.parametrize("route", ["path", "paste", "upload"])
def test_what_is_said_about_a_file_goes_with_it(route, remember, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = wnb.workbench(remember=remember)
    upload(bench, "truth", "truth.json", PROFILE)
    choose(bench, "Official arithmetic", "on")
    give_by(route, bench, "a.csv", DOUBTS)
    choose(row := part(bench, "prediction"), score="doubt")
    press(row, "A high score means: outlier")
    give_by(route, bench, "a.csv", DOUBTS)
    upload(bench, "truth", "again.json", PROFILE)
    assert bench.result.value == pytest.approx(2 / 3)

    give_by(route, bench, "b.csv" if route == "path" else "a.csv", DOUBTS.replace("0.6", "0.0"))
    assert (chosen(row, "score"), chosen(row, "A high score means")) == ("not chosen", "not said")
    choose(row, score="doubt")
    assert bench.result.value == 1 and chosen(bench, "Official arithmetic") == "on"


def test_absent_labels_go_with_their_file():
    clusters = "cluster,paper_id\nk,a\nk,b\n9,c\n9,d"
    bench = opened({"n": [["a", "b"], ["c", "d"]]}, clusters)
    find(part(bench, "prediction"), "description", "Absent labels").value = "x, 9"
    assert bench.result.value == 2 / 3
    upload(bench, "prediction", "next.csv", clusters)
    assert bench.result.value == 1


def test_an_option_parses_nothing_again_unless_the_file_has_changed(tmp_path, monkeypatch):
    for name, content in zip("tpm", [*PAIRS["ind"], {"7": {"title": "T"}}], strict=True):
        (tmp_path / name).write_text(json.dumps(content))
    bench = wnb.workbench(tmp_path / "t", tmp_path / "p", metadata=tmp_path / "m")
    read, read_path = [], files.read_path
    monkeypatch.setattr(files, "read_path", lambda p, *a: read.append(p.name) or read_path(p, *a))
    choose(bench, "Task", "SND")
    assert bench.result is None
    choose(bench, "Task", "detect")
    choose(bench, "A high score means", "outlier")
    assert (read, bench.result.value) == ([], pytest.approx(1 / 3))
    assert "T" in bench.result.papers()["title"].tolist()
    (tmp_path / "p").write_text(json.dumps({"wáng": {"007": 0, "7": 0, "NA": 0, "1E5": 1}}))
    choose(bench, "Official arithmetic", "on")
    assert (read, bench.result.value) == (["p"], 1)
    (tmp_path / "p").write_text("{")
    bench.refresh()
    assert bench.result is None and "not valid JSON" in text(part(bench, "prediction"))


TEXTS = [json.dumps(side) for side in PAIRS["ind"]] + [json.dumps(PAIRS["snd"][1]), "{"]
places = st.sampled_from(["truth", "prediction"])
actions = st.one_of(
    st.tuples(st.just(paste), places, st.sampled_from(TEXTS)),
    st.tuples(
        st.just(choose), st.just("A high score means"), st.sampled_from(["normal", "outlier"])
    ),
    st.tuples(st.just(choose), st.just("Task"), st.sampled_from(["IND", "SND"])),
    st.tuples(st.just(press), st.sampled_from(["Undo", "Score", "Clear", "Use a path"])),
)


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(actions, max_size=8))
def test_in_any_order_a_score_is_that_of_what_the_controls_show(steps):
    bench = wnb.workbench("", "")
    for action, *arguments in [(paste, "truth", TEXTS[0]), (paste, "prediction", TEXTS[1]), *steps]:
        if action is paste or find(bench, "description", arguments[0]):
            action(bench, *arguments)
        boxes = (
            find(part(bench, p), "placeholder", "JSON, CSV or TSV") for p in ("truth", "prediction")
        )
        labels = "Task", "A high score means"
        options = [getattr(find(bench, "description", own), "value", "") or None for own in labels]
        try:
            pair = (box.value.encode() if box else b"" for box in boxes)
            expected = wnb.score(*pair, task=options[0], high_score=options[1]).value
        except wnb.InputError:
            expected = None
        assert (bench.result and bench.result.value) == expected


def test_the_sample_has_a_second_model_and_leaves_with_its_truth():
    press(bench := wnb.workbench(), "RND sample")
    press(bench, "Add a model")
    assert list(bench.comparison.results) == ["sample_rnd_coauthors", "sample_rnd_all_fields"]
    upload(bench, "truth", "mine.json", PROFILE)
    assert "Add a prediction" in text(bench) and "sample" not in text(bench)
    assert part(bench, "prediction") and not part(bench, "prediction 2")


def test_a_visit_to_the_sample_leaves_the_users_work_a_click_away():
    bench = wnb.workbench(*PAIRS["ind"], high_score="outlier")
    press(bench, "SND sample")
    choose(bench, "Missing papers", "skip")
    upload(bench, "truth", "other.json", PROFILE)
    assert "Nothing here is kept" in text(bench)
    press(bench, "Back to my work")
    assert bench.result.value == pytest.approx(1 / 3) and chosen(bench, "Missing papers") == "error"
    press(bench, "Undo")
    assert "other.json" in text(bench)


@pytest.fixture
def three_models():
    truth = {name: [list("abcd")] for name in ("li", "wu")}
    bench = opened(truth, {name: [["a", "b"], ["c"], ["d"]] for name in truth})
    for place, name, clusters in (2, "good", ["abcd"]), (3, "fair", ["abc", "d"]):
        press(bench, "Add a model")
        prediction = {own: list(map(list, clusters)) for own in truth}
        upload(bench, f"prediction {place}", name, prediction)
    return bench


def test_the_chosen_models_stay_chosen_and_all_that_is_shown_names_them(three_models):
    bench, menus = three_models, {"Before": "fair", "After": "good", "Look into the model": "fair"}
    for label, model in menus.items():
        choose(bench, label, model)
    choose(bench, "Missing papers", "skip")
    type_path(bench, "prediction", "no such file")
    press(bench, "Undo")
    press(part(bench, "prediction 3"), "Clear")
    press(bench, "Undo")
    assert {label: chosen(bench, label) for label in menus} == menus
    assert bench.result.value == pytest.approx(2 / 3)
    open_row(bench, "groups", "li")
    for name in ("groups", "mistakes", "papers"):
        assert 'in "fair"' in text(part(bench, name))
    press(bench, "Export")
    stems = set(re.findall(r'download="(\w+)-', markup(bench)))
    assert stems == {"fair", "fair_to_good"}


def test_downloads_of_different_runs_have_different_names():
    bench, names = wnb.workbench(*PAIRS["ind"]), []
    for direction in ("normal", "outlier"):
        choose(bench, "A high score means", direction)
        press(bench, "Export")
        names += re.findall('download="(.*?)"', markup(bench))
    assert len(set(names)) == len(names) == 12


def test_a_changed_rnd_name_opens_at_the_author_who_moved_the_score_most():
    """Of the name's authors, A is the largest and C changes most, but B's change weighs most."""
    li = {"A": list(range(10)), "B": list(range(10, 16)), "C": [16]}
    wu = {"D": list(range(20, 40))}
    bench = opened({"li": li, "wu": wu}, li | wu)
    press(bench, "Add a model")
    upload(bench, "prediction 2", "after", {"A": li["A"], "B": li["B"][:3], "C": [], "D": []})
    open_row(bench, "changes", "li")
    assert 'Papers of "B"' in text(part(bench, "papers"))


def test_an_snd_authors_worst_papers_come_first():
    """A's stray paper misses 3 pairs and makes 2 wrong ones. B's papers miss 20 pairs of B's."""
    rest = [f"b{number}" for number in range(3, 23)]
    truth = {"n": {"B": ["b1", "b2", *rest], "A": ["a1", "a2", "a3", "stray"]}}
    bench = wnb.workbench(truth, {"n": [["a1", "a2", "a3"], ["b1", "b2", "stray"], rest]})
    open_row(bench, "groups", "n")
    open_row(bench, "mistakes", "A")
    listed = dict(table(bench, "papers")[["paper", "spoiled pairs"]].to_numpy().tolist())
    assert next(iter(listed)) == "stray"
    assert listed == {"stray": 5} | dict.fromkeys(["b1", "b2", "a1", "a2", "a3"], 1)
    press(bench, "Show all the name's papers")
    assert table(bench, "papers")["spoiled pairs"].tolist()[:4] == [21, 21, 5, 2]


def test_an_authors_picture_holds_nothing_of_the_one_before():
    sizes = {"large": (120, 9), "clean": (3, 0), "small": (2, 1)}
    truth = {
        a: {"normal_data": range(n), "outliers": range(n, n + m)} for a, (n, m) in sizes.items()
    }
    scores = {a: {paper: paper % 7 for paper in range(sum(size))} for a, size in sizes.items()}
    bench = wnb.workbench(truth, scores, high_score="normal")
    for author in ("large", "small", "clean", "large"):
        open_row(bench, "groups", author)
        assert markup(part(bench, "detail")).endswith(bench.result.plot(author).as_html())


def test_every_slice_is_listed_and_other_columns_serve_where_there_is_no_year():
    papers = [f"p{number}" for number in range(6000)]
    metadata = {"paper_id": papers, "title": papers, "shelf": [f"s{paper}" for paper in papers]}
    bench = wnb.workbench({"A": papers}, {"A": papers[:-1]}, metadata=metadata)
    choose(bench, "Score by", "shelf")
    choose(bench, "Official arithmetic", "on")
    slices = table(bench, "slices")
    assert len(slices) == 6000 and slices.iloc[:2, :2].to_numpy().tolist() == [
        ["sp5999", 0],
        ["sp0", 100],
    ]


@pytest.mark.parametrize(
    ("truth", "place", "shown"),
    [(["a", "b"], "profiles", "RND submission: no problems"), ({"A": ["a"]}, "metadata", "66.67%")],
)
def test_metadata_or_profiles_that_cannot_be_used_stop_nothing(truth, place, shown):
    bench = opened(truth, {"A": ["a", "b"]})
    upload(bench, place, "old.json", [["a"]])
    assert shown in text(bench) and "old.json" in text(part(part(bench, place), "question"))


def test_a_submission_is_asked_for_its_direction_and_written_with_high_for_normal():
    bench = opened({"A": {"papers": list("abcd")}}, DOUBTS)
    choose(bench, score="doubt")
    assert "submission.json" not in text(bench)
    press(bench, "A high score means: outlier")
    written = base64.b64decode(re.search('base64,(.*?)"', markup(bench))[1])
    assert json.loads(written) == {"A": {"a": -0.1, "b": -0.8, "c": -0.6, "d": -0.3}}


def test_the_python_call_gives_what_is_on_screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = wnb.workbench(task="ind", high_score="outlier", na_values=["a,b"], remember="kept")
    assert (
        run_python_call(bench)["result"].to_csv()["papers.csv"]
        == (bench.result.to_csv()["papers.csv"])
    )
    scores = course.sample("ind").predictions["all_fields"]
    Path("it's.json").write_text(json.dumps(scores))
    for _ in range(3):
        press(bench, "Add a model")
    type_path(bench, "prediction 2", "it's.json")
    upload(bench, "prediction 3", "it's.json", scores)
    paste(bench, "prediction 4", json.dumps(scores, indent=1))
    assert run_python_call(bench)["comparison"].pairs.equals(bench.comparison.pairs)
    assert 'means outlier in "sample_ind_coauthors' in text(part(bench, "comparison"))

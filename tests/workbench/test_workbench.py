import html
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whoiswho_nb as wnb
from tests.support import (
    CASES,
    PAIRS,
    VALUES,
    codes,
    frames,
    press,
)
from tests.test_doubts import DOUBTS
from whoiswho_nb import course
from whoiswho_nb.core.advice import Fix
from whoiswho_nb.reading import files
from whoiswho_nb.scoring.scored import TASKS


@pytest.mark.parametrize("task", PAIRS)
def test_python_objects_are_scored_at_once(task):
    assert wnb.workbench(*frames(task)).result.value == pytest.approx(VALUES[task])


@pytest.mark.parametrize("task", PAIRS)
def test_the_examples_to_copy_are_clean(task):
    result = wnb.score(*(form.example for form in TASKS[task].forms.values()))
    assert (result.task, result.notes) == (task, [])


@pytest.mark.slow
@pytest.mark.parametrize("case", [c for c in CASES if "metrics" in c], ids=lambda c: c["id"])
def test_every_edge_case_can_be_shown(case):
    bench = wnb.workbench(case["truth"], case["prediction"], task=case["task"], **case["options"])
    for key in bench.result.table.index[:2]:
        bench.view.choose(key)
    assert bench.result.metrics == pytest.approx(case["metrics"])


def test_options_are_passed_on_and_checked():
    assert wnb.workbench(*PAIRS["ind"], high_score="outlier").result.value == pytest.approx(1 / 3)
    assert wnb.workbench(task="CND").result.task == "rnd"
    with pytest.raises(wnb.InputError):
        wnb.workbench(missing="drop")


def upload(bench, place, name, data):
    content = data if isinstance(data, bytes) else json.dumps(data).encode()
    bench.slots[place]._uploaded(None, {"name": name, "fits": True}, [memoryview(content)])


def paste(bench, place, data):
    press(bench.slots[place], "Paste")
    bench.slots[place].text.value = data if isinstance(data, str) else json.dumps(data)


def messages(bench):
    return html.unescape(" ".join(getattr(row, "value", "") for row in bench._messages.children))


def test_the_sample_and_its_second_model():
    bench = wnb.workbench()
    press(bench, "RND")
    press(bench, "Add its second model")
    assert bench.result is bench.comparison.results["sample_rnd_coauthors"]
    bench._hear({"table": ["wnb-changes"], "key": bench.comparison.changes().index[0]})
    assert bench.result.table.loc[bench.view._key, "name"] == bench.comparison.changes().index[0]
    press(bench, "IND")
    assert (bench.result.task, bench.comparison) == (
        "ind",
        None,
    ) and "title" in bench.result.mistakes()


def test_an_error_clears_the_result(tmp_path):
    (path := tmp_path / "mine.json").write_text(json.dumps(PAIRS["rnd"][1]))
    bench = wnb.workbench(PAIRS["rnd"][0], path)
    assert bench.result.value == pytest.approx(VALUES["rnd"])
    path.write_text("{")
    bench.refresh()
    assert bench.result is None and "mine.json" in messages(bench)


def test_an_option_parses_nothing_again_unless_the_file_has_changed(tmp_path, monkeypatch):
    for name, content in zip("tpm", [*PAIRS["ind"], {"7": {"title": "T"}}], strict=True):
        (tmp_path / name).write_text(json.dumps(content))
    bench = wnb.workbench(tmp_path / "t", tmp_path / "p", metadata=tmp_path / "m")
    read, read_path = [], files.read_path
    monkeypatch.setattr(files, "read_path", lambda p, *a: read.append(p.name) or read_path(p, *a))
    bench.options.plain["task"].value = "snd"
    assert bench.result is None
    bench.options.plain["task"].value = ""
    bench.options.directions["prediction"].value = "outlier"
    assert (read, bench.result.value) == ([], pytest.approx(1 / 3))
    assert "T" in bench.result.papers()["title"].tolist()
    (tmp_path / "p").write_text(json.dumps({"wáng": {"007": 0, "7": 0, "NA": 0, "1E5": 1}}))
    bench.options.plain["official"].value = True
    assert (read, bench.result.value) == (["p", "m"], 1)


TEXTS = [json.dumps(side) for task in ("snd", "ind") for side in PAIRS[task]] + ["", "{"]
places = st.sampled_from(["truth", "prediction"])
actions = st.one_of(
    st.tuples(st.sampled_from(["type", "upload"]), places, st.sampled_from(TEXTS)),
    st.tuples(st.just("press"), places, st.sampled_from(["Clear", "Paste", "Use a path"])),
    st.tuples(st.just("option"), st.just("high_score"), st.sampled_from(["normal", "outlier"])),
    st.tuples(st.sampled_from(["score", "undo"]), st.none(), st.none()),
)


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(actions, max_size=8))
def test_in_any_order_a_score_is_that_of_what_the_controls_show(steps):
    bench, uploads = wnb.workbench(), {}
    for place, text in zip(["truth", "prediction"], TEXTS[2:], strict=False):
        paste(bench, place, text)
    bench._earlier.clear()  # so that Undo does not lead back to the sample

    def on_screen(place):
        slot = bench.slots[place]
        if slot.text.layout.display is None:
            return slot.text.value.encode()
        return uploads[slot._label.value] if slot._label.value else slot.path.value

    for number, (action, target, value) in enumerate([("score", None, None), *steps]):
        if action == "type" and bench.slots[target].text.layout.display is None:
            bench.slots[target].text.value = value
        elif action == "upload":
            upload(bench, target, str(number), uploads.setdefault(str(number), value.encode()))
        elif action == "press" and value in ("Clear", bench.slots[target]._paste.description):
            press(bench.slots[target], value)
        elif action == "option":
            bench.options.directions["prediction"].value = value
        elif action == "undo":
            press(bench, "Undo")
        elif action == "score":
            bench.refresh()
        try:
            direction = bench.options.directions["prediction"].value or None
            expected = wnb.score(
                on_screen("truth"), on_screen("prediction"), high_score=direction
            ).value
        except wnb.InputError:
            expected = None
        waiting = "Press" in bench._status.value and action != "score"
        assert (bench.result and bench.result.value) == (None if waiting else expected)


@pytest.mark.parametrize(
    ("code", "label"),
    [
        ("same_as_truth", 'Read "pred" as author_id'),
        ("looks_like_labels", "Score as RND"),
        ("looks_like_clusters", "Score as SND"),
        ("placeholder_label", "Keep it as a label"),
        ("organisers_would_not_match", "Turn off the official arithmetic"),
    ],
)
def test_each_doubt_has_a_button_that_settles_it(code, label):
    truth, prediction, options, _ = DOUBTS[code]
    bench = wnb.workbench(truth, prediction, **options)
    assert (
        code in codes(bench.result)
        and "Doubt." in messages(bench)
        and "pass " not in messages(bench)
    )
    press(bench._messages, label)
    assert code not in codes(bench.result) and messages(bench) == ""


def test_a_fix_with_no_words_of_its_own_still_gets_a_button():
    bench = wnb.workbench(*PAIRS["snd"], missing="skip")
    (buttons,) = bench.options.settling(Fix("missing", "error"), [])
    press(buttons, "Set Missing papers to error")
    assert bench.options.plain["missing"].value == "error"


def test_a_submission_is_written_with_high_for_normal():
    inputs = {"A": {"papers": ["a", "b"]}}, {"A": {"a": 0, "b": 1}}
    bench = wnb.workbench(*inputs, high_score="outlier")
    (checked,) = bench._outcome.checked.values()
    scores = json.loads(checked.to_json())["A"]
    assert scores["a"] > scores["b"] and 'high_score="outlier"' in bench.view._call


def test_an_authors_picture_holds_nothing_of_the_one_before():
    sizes = {"large": (120, 9), "clean": (3, 0), "small": (2, 1), "other": (5, 2)}
    truth = {
        a: {"normal_data": range(n), "outliers": range(n, n + m)} for a, (n, m) in sizes.items()
    }
    scores = {a: {paper: paper % 7 for paper in range(sum(size))} for a, size in sizes.items()}
    bench = wnb.workbench(truth, scores)
    for author in ("large", "small", "clean", "other", "large"):
        bench.view.choose(author)
        assert bench.view.drill_down._detail.value.endswith(bench.result.plot(author).as_html())


def test_foreign_headings_are_chosen_from_menus():
    bench = wnb.workbench(b"mention,entity\na,e1\nb,e1\n", {"e1": ["a"]})
    assert "Truth columns" in messages(bench)
    bench.options.menus["truth"]["paper_id"].value = "mention"
    bench.options.menus["truth"]["author_id"].value = "entity"
    assert bench.result.value == 2 / 3


def test_names_are_asked_for_where_the_task_was_set_first():
    truth, prediction = b"who,author_id,paper_id\nli,A,a\nli,A,b", b"cluster,paper_id\n0,a\n0,b"
    bench = wnb.workbench(truth, prediction, task="snd")
    assert "All papers were scored as those of one name" in messages(bench)
    press(bench._messages, "There is no name column")
    assert messages(bench) == "" and "truth_columns={'name': None}" in bench.view._call
    upload(bench, "truth", "next.csv", truth)
    assert "All papers were scored as those of one name" in messages(bench)


def test_a_heading_that_was_mistyped_in_python_is_an_error():
    bench = wnb.workbench(*frames("ind"), prediction_columns={"score": "y_prde"})
    assert bench.result is None and 'no heading "y_prde"' in messages(bench)


def test_absent_labels_can_hold_for_one_side():
    pair = {"n": {"0": ["a", "b", "c"]}}, {"n": {"0": ["a"], "1": ["b", "c"]}}
    for option in ({"prediction": [1]}, {"truth": ["x"], "prediction": [0]}, {"truth": [1]}):
        assert wnb.workbench(*pair, task="snd", na_values=option).result.to_dict() == (
            wnb.score(*pair, task="snd", na_values=option).to_dict()
        )


def test_the_python_call_gives_what_is_on_screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench, models = (
        wnb.workbench(task="ind", high_score="outlier", na_values=["a,b", -1]),
        course.sample("ind").predictions,
    )
    Path("it's.json").write_text(json.dumps(models["all_fields"]))
    exec(bench.view._call, names := {})
    assert names["result"].to_csv()["papers.csv"] == bench.result.to_csv()["papers.csv"]
    for _ in range(3):
        press(bench, "Add a model")
    bench.slots["prediction 2"].path.value = "it's.json"
    Path("up.json").write_text(json.dumps(models["all_fields"]))
    upload(bench, "prediction 3", "up.json", models["all_fields"])
    paste(bench, "prediction 4", json.dumps(models["coauthors"], indent=1))
    bench.refresh()
    exec(bench.view._call, names)
    assert names["comparison"].pairs.equals(
        bench.comparison.pairs
    ) and '["-1", "a,b"]' in bench.view._call.replace("'", '"')


def test_downloads_of_different_runs_have_different_names():
    bench, names = wnb.workbench(*PAIRS["ind"]), []
    for direction in ("normal", "outlier"):
        bench.options.directions["prediction"].value = direction
        press(bench, "Export")
        names += re.findall('download="(.*?)"', bench.view._links.value)
    assert len(set(names)) == len(names) == 12


class TestRemembering:
    def test_paths_text_and_options_come_back(self, tmp_path):
        (truth := tmp_path / "truth.json").write_text(json.dumps(PAIRS["ind"][0]))
        bench = wnb.workbench(remember=(kept := tmp_path / "kept.json"))
        assert not kept.exists()
        bench.slots["truth"].path.value = str(truth)
        paste(bench, "prediction", PAIRS["ind"][1])
        bench.options.directions["prediction"].value = "outlier"
        assert json.loads(kept.read_text())["version"] == 2
        assert wnb.workbench(remember=kept).result.value == pytest.approx(1 / 3)
        assert wnb.workbench(remember=kept, high_score="normal").result.value == 2 / 3

    def test_a_file_of_version_1_opens(self, tmp_path):
        (kept := tmp_path / "kept.json").write_bytes(
            Path(__file__).with_name("remembered_v1.json").read_bytes()
        )
        bench = wnb.workbench(remember=kept)
        assert '"mine.csv" was an upload' in messages(bench) and bench.result is None
        press(bench.slots["prediction 2"], "Clear")
        assert (bench.result.task, bench.result.coverage["papers"][0]) == ("snd", 2)

    @pytest.mark.parametrize(
        "damage",
        [
            ("}", ""),
            ('"skip"', '"drop"'),
            ('"text",', "7,"),
            ("false", '"no"'),
            ("metadata", "x"),
            ('"normal"', '"up"'),
            ("sample_snd", "x"),
        ],
    )
    def test_a_damaged_file_is_set_aside(self, damage, tmp_path):
        content = Path(__file__).with_name("remembered_v1.json").read_text().replace(*damage)
        for number in (1, 2):
            (kept := tmp_path / "kept.json").write_text(content)
            bench = wnb.workbench(remember=kept)
            assert f"kept.json.damaged-{number}" in messages(bench) and "sample" in str(
                bench.result
            )
            assert (tmp_path / f"kept.json.damaged-{number}").read_text() == content

    def test_a_newer_file_or_an_input_is_left_alone(self, tmp_path):
        newer = '{"version": 3, "inputs": {"truth": []}}'
        (kept := tmp_path / "kept.json").write_text(newer)
        press((bench := wnb.workbench(remember=kept)).slots["truth"], "Clear")
        assert "newer version" in messages(bench)
        with pytest.raises(wnb.InputError, match="one of the inputs"):
            wnb.workbench(kept, remember=kept)
        assert kept.read_text() == newer

    @pytest.mark.parametrize("there_first", [True, False])
    @pytest.mark.parametrize(
        "content", ['{"n": [["a"]]}', "a,b\n1,2", '{"version": 1, "inputs": ["x"]}', "\0"]
    )
    def test_a_file_that_was_never_ours_is_left_alone(self, content, there_first, tmp_path):
        kept = tmp_path / "results.json"
        if there_first:
            kept.write_text(content)
        bench = wnb.workbench(remember=kept)
        assert ("not a file of the workbench's" in messages(bench)) == there_first
        kept.write_text(content)
        press(bench.slots["truth"], "Clear")
        assert '"results.json" is not a file of the workbench' in messages(bench)
        assert list(tmp_path.iterdir()) == [kept] and kept.read_text() == content

    def test_an_empty_file_is_used(self, tmp_path):
        (kept := tmp_path / "kept.json").touch()
        paste(wnb.workbench(remember=kept), "truth", "typed")
        assert wnb.workbench(remember=kept).slots["truth"].text.value == "typed"

    def test_every_option_of_version_1_outlasts_being_written_again(self, tmp_path):
        stored = json.loads(Path(__file__).with_name("remembered_v1.json").read_text())
        texts = {
            "truth": "author_id,paper_id,y\nA,a,normal\nA,b,outlier\nA,c,?",
            "prediction": "author_id,paper_id,doubt\nA,a,0\nA,b,1",
            "prediction 2": '{"A": {"a": 1, "b": 0}}',
        }
        for place, text in texts.items():
            stored["inputs"][place] |= {"kind": "text", "text": text}
        columns = {"truth_columns": {"label": "y"}, "prediction_columns": {"score": "doubt"}}
        stored["options"] |= {"high_score": "outlier", "absent_labels": "?", **columns}
        stored["for_these_files"] = ["truth_columns"]
        (kept := tmp_path / "kept.json").write_text(json.dumps(stored))
        for version in (1, 2):
            assert json.loads(kept.read_text())["version"] == version
            bench = wnb.workbench(remember=kept)
            assert bench.comparison.table["auc"].tolist() == [1, 0]
            assert "missing=skip, na_values=['?']" in bench._more.titles[0]
            bench.options.plain["task"].value = "ind"
        bench.slots["truth"].text.value += "\n"
        bench.refresh()
        assert bench.options.menus["truth"]["label"].value == ""

    def test_a_file_that_cannot_be_written_stops_nothing(self, tmp_path):
        bench = wnb.workbench(*PAIRS["rnd"], remember=tmp_path / "no" / "kept.json")
        bench.options.plain["task"].value = "rnd"
        assert "cannot be kept" in messages(bench) and bench.result.task == "rnd"

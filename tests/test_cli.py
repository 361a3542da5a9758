import errno
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support import PAIRS, WORKED_EXAMPLE
from whoiswho_nb.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    contents = dict(zip(["t", "p", "ind_t", "ind_p"], WORKED_EXAMPLE + PAIRS["ind"], strict=True))
    for name, content in (contents | {"half": {"n": [["p0", "p1"]]}}).items():
        Path(f"{name}.json").write_text(json.dumps(content))


def test_score(capsys):
    assert main(["score", "t.json", "p.json"]) == 0
    assert "68.00%\n  precision 100.00%, recall 51.52%" in capsys.readouterr().out


def test_json_is_all_that_is_printed(capsys):
    options = ["--json", "--missing", "skip", "--official", "--task", "SND", "--html", "r.html"]
    assert main(["score", "t.json", "half.json", *options]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["task", "value", "metrics", "coverage", "notes", "reading"]
    assert printed["coverage"]["papers"] == [2, 12]
    assert printed["notes"][0]["code"] == "skipped_papers"
    assert "official" in Path("r.html").read_text(encoding="utf-8")


def test_high_score(capsys):
    main(["score", "ind_t.json", "ind_p.json", "--high-score", "outlier", "--json"])
    assert json.loads(capsys.readouterr().out)["value"] == pytest.approx(1 / 3)


def test_check_turns_scores_so_that_high_means_normal():
    Path("input.json").write_text('{"A": {"papers": ["p", "q"]}}')
    Path("p.csv").write_text("author_id,paper_id,score\nA,p,0.25\nA,q,2\n")
    assert main(["check", "input.json", "p.csv", "--high-score", "outlier", "--write", "o"]) == 0
    assert json.loads(Path("o").read_text()) == {"A": {"p": -0.25, "q": -2}}


def test_nothing_is_written_over_the_standard_input():
    Path("input.json").write_text('["p"]')
    Path("p.csv").write_text(table := "author_id,paper_id\nA,p\n")
    words = [sys.executable, "-m", "whoiswho_nb", "check", "input.json", "-", "--write", "p.csv"]
    with Path("p.csv").open() as stream:
        done = subprocess.run(words, stdin=stream, capture_output=True, text=True)
    assert done.returncode == 2 and "standard input" in done.stderr
    assert Path("p.csv").read_text() == table


def test_compare_takes_the_same_file_twice(capsys):
    assert main(["compare", "t.json", "p.json", "p.json", "--json", "--html", "r.html"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert list(printed) == ["task", "models", "pairs", "notes", "leaderboard", "reading", "metric"]
    assert [model["model"] for model in printed["models"]] == ["p (1)", "p (2)"]
    assert (printed["pairs"][0]["difference"], printed["pairs"][0]["p_value"]) == (0, 1)
    assert "No verdict" in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "mention"),
    [
        ("score t.json absent.json", "absent.json"),
        ("score t.json half.json --json", "--missing skip"),
        ("score t.json p.json --html no/such/r.html", "cannot be written"),
        ("score t.json p.json --html ./t.json", "one of the inputs"),
        ("compare t.json p.json", "two or more"),
        ("compare t.json --html p.json p.json p.json", "one of the inputs"),
        ("compare ind_t.json --html t.json ind_p.json ind_p.json", "not an earlier report"),
        ("score t.json p.json --truth-column name", "COLUMN=HEADING"),
        ("score t.json p.json --truth-column nom=x", "pass --truth-column paper_id=mention"),
        ("score t.json p.json --task x", "task must be"),
        ("score - -", "Only one input"),
        ("lab t.json", "t.json"),
    ],
)
def test_bad_input_exits_2(words, mention, capsys):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and mention in printed.err
    assert json.loads(Path("t.json").read_text()) == WORKED_EXAMPLE[0]


def test_scoring_loads_no_heavy_library_and_a_pipe_gets_utf_8():
    code = (
        "import sys; from whoiswho_nb.cli import main;"
        "main(['score', 'ind_t.json', 'ind_p.json', '--explain', 'w\\xe1ng']);"
        "main(['score', 'ind_t.json', 'ind_p.json', '--explain', 'wang']);"
        "print({'matplotlib', 'ipywidgets', 'sklearn', 'scipy', 'openpyxl'} & set(sys.modules))"
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, env=environment)
    assert "Σ precision" in run.stdout.decode() and "wáng" in run.stderr.decode()
    assert run.stdout.endswith(b"set()\n")


@pytest.mark.parametrize("label", ["NA", "N/A", "#N/A", "<NA>", "\\N", "-1.#IND", "no one", "a&b"])
def test_advice_can_be_pasted_into_any_shell(label, capsys):
    Path("c.json").write_text(
        json.dumps({"n": {0: ["p0"], 1: ["p1"], 2: ["p2"], label: ["p3", "p4"]}})
    )
    words = ["score", "t.json", "c.json", "--task", "snd", "--missing", "skip"]
    assert main(words) == 2
    declare, keep = re.findall(r"pass (.*?)(?:; |\.$)", capsys.readouterr().err)
    # cmd.exe has no single quotes, PowerShell drops an empty word, and all three need quotes here.
    assert not re.search(r"'|\"\"|[<>&#\\,.]", re.sub(r'"[^"]+"', "", f"{declare} {keep}"))
    for advice, recall in ((declare, "0.00%"), (keep, "10.00%")):
        assert main([*words, *shlex.split(advice)]) == 0
        assert f"recall {recall}" in capsys.readouterr().out


def test_a_closed_pipe_as_windows_reports_it(monkeypatch, tmp_path):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

        def fileno(self):
            return spare.fileno()

    with (tmp_path / "spare").open("w") as spare, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        assert main(["score", "t.json", "p.json"]) == 141


def test_memory_that_runs_out_is_no_traceback(monkeypatch, capsys):
    monkeypatch.setattr("pandas.factorize", lambda *given: np.empty(2**59))
    assert main(["score", "t.json", "p.json"]) == 2
    assert "emory ran out" in capsys.readouterr().err


@pytest.mark.parametrize("key", [[], ["n"]])
def test_explain(key, capsys):
    assert main(["score", "t.json", "p.json", "--explain", *key]) == 0
    assert "= 28 + 6 = 34" in capsys.readouterr().out
    assert main(["score", "t.json", "p.json", "--json", "--explain", *key]) == 0
    assert "34/66" in json.loads(capsys.readouterr().out)["explain"]
    assert main(["score", "t.json", "p.json", "--explain", "nobody"]) == 2


def test_metadata_reaches_the_report():
    Path("m.json").write_text('{"p11": {"title": "On <b>names</b>"}}')
    assert main(["score", "t.json", "p.json", "--metadata", "m.json", "--html", "r.html"]) == 0
    assert "On &lt;b&gt;names" in Path("r.html").read_text(encoding="utf-8")


def test_check_exits_0_1_or_2_and_writes_only_what_is_sound(capsys):
    Path("input.json").write_text(json.dumps({"n": WORKED_EXAMPLE[0]["n"]["alpha"]}))
    assert main(["check", "input.json", "half.json", "--write", "out.json", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["problems"][0]["count"] == 10
    assert main(["check", "t.json", "p.json", "--write", "out.json"]) == 2
    assert main(["check", "input.json", "p.json", "--write", "input.json"]) == 2
    assert not Path("out.json").exists()
    assert main(["check", "input.json", "p.json", "--write", "out.json"]) == 0
    assert json.loads(Path("out.json").read_text()) == WORKED_EXAMPLE[1]


def command(*words, **streams):
    streams = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    } | streams
    return subprocess.Popen([sys.executable, "-m", "whoiswho_nb", *words], **streams)


@pytest.mark.slow
def test_a_dash_is_the_standard_input():
    out, error = command("score", "t.json", "-").communicate(Path("p.json").read_bytes())
    assert b"68.00%" in out and b"<stdin>" in out and error == b""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, named pipes and signals")
class TestEndingWithoutATraceback:
    def test_a_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        process = command("score", "t.json", "p.json", stdout=writing)
        os.close(writing)
        assert (process.communicate()[1], process.returncode) == (b"", 141)

    @pytest.mark.parametrize("more", [[], ["--html", "/dev/full"]])
    def test_a_full_disk(self, more):
        with Path("/dev/full").open("w") as full:
            process = command("score", "t.json", "p.json", *more, stdout=full)
        (line,) = process.communicate()[1].splitlines()
        assert b"No space left" in line and process.returncode == 2

    def test_ctrl_c(self):
        os.mkfifo("slow")
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # or it may be ignored
        process = command("score", "t.json", "slow")
        signal.signal(signal.SIGINT, handler)
        with Path("slow").open("w"):  # returns once the command has opened it
            process.send_signal(signal.SIGINT)
            assert (process.communicate(), process.returncode) == ((b"", b""), 130)


@pytest.mark.slow
def test_the_command_is_ready_for_ctrl_c_before_pandas_loads():
    code = "import sys, whoiswho_nb.cli; print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

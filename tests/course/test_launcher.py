from pathlib import Path

from whoiswho_nb.course.launcher import FIRST_NOTEBOOK, copy_course, lab_arguments


def test_a_learners_files_are_never_overwritten(tmp_path):
    assert copy_course(tmp_path) == []
    mine, figure = tmp_path / FIRST_NOTEBOOK, tmp_path / "figures" / "three_tasks.png"
    mine.write_text("my answers")
    figure.unlink()
    assert copy_course(tmp_path) == [mine]
    assert mine.read_text() == "my answers" and figure.exists()


def test_the_users_options_replace_ours_and_security_is_left_to_jupyter():
    arguments = lab_arguments(Path("course"), ["--LabApp.default_url=/lab", "--port", "9000"])
    assert [word for word in arguments if "default_url" in word] == ["--LabApp.default_url=/lab"]
    assert arguments[-2:] == ["--port", "9000"]
    assert not any("token" in word or ".ip" in word for word in arguments)

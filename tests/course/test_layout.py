from collections import Counter

from tests.test_layers import PACKAGE, imported
from whoiswho_nb.course import content


def test_marking_imports_no_content():
    source = "\n".join(p.read_text("utf-8") for p in (PACKAGE / "course/marking").glob("*.py"))
    names = [name.split(".") for name in imported(source, "whoiswho_nb.course.marking")]
    # `contents` gives the notebooks' folder and links into it. It holds no exercise.
    assert {name[2] for name in names if name[:2] == ["whoiswho_nb", "course"]} == {
        "marking",
        "contents",
    }


def test_every_file_of_exercises_is_registered_and_no_name_is_used_twice():
    files = (PACKAGE / "course/content").glob("[!_]*.py")
    with_exercises = {path.stem for path in files if "\nEXERCISES" in path.read_text("utf-8")}
    assert with_exercises == {file.__name__.rpartition(".")[2] for file in content.FILES}
    uses = Counter(name for file in content.FILES for name in file.EXERCISES)
    assert [name for name, count in uses.items() if count > 1] == []

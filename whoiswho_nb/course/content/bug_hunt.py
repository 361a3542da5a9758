"""The three exercises on each suspect scorer: its direction, an input that exposes it, a repair.

The scorers themselves are cells of the package's lesson 08. A learner edits a copy of that.
"""

from whoiswho_nb.course.marking import Choice, CodeExercise, Exposure
from whoiswho_nb.course.marking.choice import tick
from whoiswho_nb.course.route import cells_of

DIRECTIONS = HIGH, LOW, EITHER, SOUND = (
    "It can be too high, but never too low",
    "It can be too low, but never too high",
    "It can be too high or too low",
    "It is always right",
)


def _hunt(
    number: int,
    task: str,
    direction: str,
    reason: str,
    hint: str,
    smallest: tuple[object, object] | None,
    edits: dict[str, str],
) -> dict[str, Choice | Exposure | CodeExercise]:
    """One scorer's three exercises, by name. `edits` turn its source into the repaired one."""
    name, section = f"scorer-{number}", f"Lesson 08, Scorer {number}"
    source = repaired = next(cell for cell in cells_of("08") if f"def scorer_{number}(" in cell)
    for slip, fix in edits.items():
        repaired = repaired.replace(slip, fix)
    text = f"How does `scorer_{number}` compare with the right score, over all clean inputs?"
    return {
        f"{name}-direction": Choice(text, tick(DIRECTIONS, direction), reason, hint, section),
        f"{name}-input": Exposure(source, repaired, task, smallest, hint, section),
        f"{name}-repair": CodeExercise(repaired, hint, section, task),
    }


def _profile(normal: str, outliers: str) -> dict[str, list[str]]:
    return {"normal_data": list(normal), "outliers": list(outliers)}


EXERCISES = {
    **_hunt(
        1,
        "snd",
        LOW,
        "It takes (a, b) and (b, a) for different pairs. So it can overlook a correct pair, but "
        "never invents one, and it counts the true and the predicted pairs rightly.",
        "Does the order of the papers inside a cluster matter? Should it?",
        ({"name": {"A": ["a", "b"]}}, {"name": [["b", "a"]]}),
        {"(own, 2)": "(sorted(own), 2)", "(cluster, 2)": "(sorted(cluster), 2)"},
    ),
    **_hunt(
        2,
        "snd",
        HIGH,
        "It pairs each paper with itself. Such a pair is always true, predicted and correct, so "
        "it pulls every name's F1 towards 100%.",
        "List the pairs that the two loops visit for the papers a and b.",
        ({"name": {"A": ["a"]}}, {"name": [["a"]]}),
        {"papers[i:]": "papers[i + 1 :]"},
    ),
    **_hunt(
        3,
        "rnd",
        HIGH,
        "An author who is given nothing is left out of the total, so the others' weights grow. "
        "That author should keep their weight, with a precision and a recall of 0.",
        "Follow an author who is given no paper. What should their weight be?",
        ({"name": {"A": ["a"], "B": ["b"]}}, {"A": ["a"]}),
        {"continue  # nothing to divide by": "total += len(own)\n            continue"},
    ),
    **_hunt(
        4,
        "rnd",
        SOUND,
        "Its recall looks pooled, but in weight × recall an author's true papers cancel, which "
        "leaves correct / total. The last line is another way to write the harmonic mean.",
        "Write out weight × recall for one author, and simplify it.",
        None,
        {},
    ),
    **_hunt(
        5,
        "rnd",
        LOW,
        "It takes an F1 for each author, and averages those. RND averages first, which lets one "
        "author's high precision make up for another's low one. That never gives less.",
        "When is F1 taken? Give one author a better precision than recall, and one the opposite.",
        ({"name": {"A": ["a", "b"], "B": ["c"]}}, {"A": ["a"], "B": ["b", "c"]}),
        {
            "    return sum(weight * 2 * p * r / (p + r) for weight, p, r in rows)": (
                "    precision = sum(weight * p for weight, p, r in rows)\n"
                "    recall = sum(weight * r for weight, p, r in rows)\n"
                "    return 2 * precision * recall / (precision + recall) if rows else 0"
            )
        },
    ),
    **_hunt(
        6,
        "ind",
        EITHER,
        "Sorting gives tied papers different places, in the order in which they were written. A "
        "tied pair then earns 1 or 0 by that order, where it should earn a half.",
        "What decides the places of two papers that have the same score?",
        ({"A": _profile("a", "x")}, {"A": {"a": 0.5, "x": 0.5}}),
        {
            "{paper: i for i, paper in enumerate(sorted(scores, key=scores.get))}": "scores",
            "place[n] > place[o]": "(place[n] > place[o]) + (place[n] == place[o]) / 2",
        },
    ),
    **_hunt(
        7,
        "ind",
        EITHER,
        "Adding up all the pairs weighs an author by normal papers × outliers, and not by "
        "outliers alone. So the score leans, up or down, to authors with many normal papers.",
        "How much does each author weigh in the result? One author alone cannot show it.",
        (
            {"A": _profile("a", "x"), "B": _profile("bc", "y")},
            {"A": {"a": 0.1, "x": 0.9}, "B": {"b": 0.9, "c": 0.9, "y": 0.1}},
        ),
        {"for n in normal)": "for n in normal) / len(normal)", "+= len(normal)": "+= 1"},
    ),
}

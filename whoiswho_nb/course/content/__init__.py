"""What the course asks. `EXERCISES` holds every exercise, by the name that a notebook calls.

An exercise belongs to the lesson of its `section`. Learners' files hold these names.
"""

import re
import zlib
from collections.abc import Sequence
from random import Random

from whoiswho_nb.course.content import bug_hunt, first_hour, function_exercises, lesson_exercises
from whoiswho_nb.course.content.judgement import choices
from whoiswho_nb.course.content.self_test import calculations
from whoiswho_nb.course.marking import Asked, Exercise, Question

EXERCISES: dict[str, Exercise] = {
    **first_hour.EXERCISES,
    **lesson_exercises.EXERCISES,
    **function_exercises.EXERCISES,
    **bug_hunt.EXERCISES,
}
# Asked under "Going further", so their lesson is finished without them.
OPTIONAL = {"worth-a-guess", "auc-function"}
LESSON_OF_TEST = {"SelfTest": "07", "JudgementTest": "09"}


def sitting(name: str) -> dict[str, Asked]:
    """The questions of a test and a seed, such as "SelfTest 1", by the keys of their answers."""
    test, _, seed = name.partition(" ")
    rng = Random(int(seed) if re.fullmatch("-?[0-9]+", seed) else seed)
    questions: Sequence[Asked] = calculations(rng) if test == "SelfTest" else choices(rng)
    return {f"{name} #{n} {_fingerprint(q)}": q for n, q in enumerate(questions, 1)}


def _fingerprint(question: Asked) -> str:
    """Changes when the question does. A calculation may be worded anew, if its numbers stay."""
    asked = re.findall("[0-9]+", question.text) if isinstance(question, Question) else question.text
    return f"{zlib.crc32(f'{asked} {question.answer}'.encode()):08x}"

"""Turns a progress file of version 1 or 2 into one of today's, so that nothing else knows them.

Version 1 kept no tries. Version 2 did, but left what it had from version 1 half converted.
"""

from typing import Any

from whoiswho_nb.course.content import EXERCISES, sitting
from whoiswho_nb.course.marking import Choice, Exercise
from whoiswho_nb.course.marking.outcomes import RIGHT, SOLUTION, UNRECORDED, WRONG, events_of

_DONE, _IN_CODE = "done", ", in code"
_BLANK = {"text": "", "marked": False, "events": [UNRECORDED]}


def from_version_1(stored: Any) -> Any:
    """As version 2, from `done`: {exercise: true}, `answers`: {form: [[text, marked]]}, `marks`."""
    # Any question of a test that was marked in code may have been tried.
    in_code = [form.removesuffix(_IN_CODE) for form in stored["marks"] if form.endswith(_IN_CODE)]
    answers = {f"{form} #{number}": _BLANK for form in in_code for number in range(1, 16)}
    for form, entries in stored["answers"].items():
        for number, (text, marked) in enumerate(entries, 1):
            key = f"{form} #{number}" if " " in form else form
            # These were other claims than today's. No question has this fingerprint.
            key += " retired" if form.startswith("JudgementTest") and number >= 10 else ""
            if text:
                answers[key] = _BLANK | {"text": text, "marked": marked}
    for name in stored["done"].keys():  # noqa: SIM118, since a list is damage
        answers[name] = answers.pop(name, _BLANK) | {"events": [UNRECORDED, _DONE]}
    return {"version": 2, "answers": answers, "marks": stored["marks"]}


def from_version_2(stored: Any) -> Any:
    """As version 3, in which each test's key has its fingerprint and each mark is an event."""
    answers, totals = {}, dict[str, int]()
    for key, answer in stored["answers"].items():
        question = EXERCISES.get(key)
        name, _, number = key.rpartition(" #")
        if name and number.isdecimal():
            key, question = list(sitting(name).items())[int(number) - 1]
        answers[key] = answer | {"events": _events(question, **answer)} if question else answer
    for form, (right, _) in stored["marks"].items():
        name = form.removesuffix(_IN_CODE)
        totals[name] = max(right, totals.get(name, 0))
    return {"version": 3, "answers": answers, "old_totals": totals}


def _events(question: Exercise, text: str, marked: bool, events: list[str]) -> list[str]:
    if _DONE in events and not isinstance(question, Choice):
        return [UNRECORDED, RIGHT]
    if UNRECORDED in events and marked and not {RIGHT, WRONG} & set(events):
        events = [UNRECORDED, *events_of(question, question.check(text)), *events]
    # A choice was "done" once it was made, right or wrong, and so once its answer was shown.
    return list(dict.fromkeys(SOLUTION if event == _DONE else event for event in events))

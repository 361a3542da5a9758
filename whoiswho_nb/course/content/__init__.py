"""What the course asks. `EXERCISES` holds every exercise, by the name that a notebook calls.

A learner's copy of a notebook calls these names, so none is ever removed.
"""

from importlib import import_module

from whoiswho_nb.course.marking.feedback import Exercise

# Each file has its own `EXERCISES`, a dict by name. A new file takes one line here.
FILES = [
    import_module("whoiswho_nb.course.content.first_hour"),
    import_module("whoiswho_nb.course.content.lesson_exercises"),
    import_module("whoiswho_nb.course.content.function_exercises"),
    import_module("whoiswho_nb.course.content.bug_hunt"),
]
EXERCISES: dict[str, Exercise] = {
    name: exercise for file in FILES for name, exercise in file.EXERCISES.items()
}

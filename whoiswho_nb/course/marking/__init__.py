"""How any answer is read and marked. Nothing here knows a lesson, a file or a widget."""

from whoiswho_nb.course.marking.choice import Choice as Choice
from whoiswho_nb.course.marking.code_exercise import CodeExercise as CodeExercise
from whoiswho_nb.course.marking.exposure import Exposure as Exposure
from whoiswho_nb.course.marking.feedback import Feedback as Feedback
from whoiswho_nb.course.marking.question import Question as Question

# What is asked in a form, and what is asked at all. Each has a `hint`, a `solution`, a way to
# `check` an answer, and the `section` that teaches it, as "Lesson 03, Ties".
Asked = Question | Choice
Exercise = Asked | CodeExercise | Exposure

"""How a typed answer is read and marked."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whoiswho_nb import course
from whoiswho_nb.course.content import EXERCISES
from whoiswho_nb.course.content.questions import snd
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.feedback import UNANSWERED
from whoiswho_nb.course.marking.question import TOLERANCE, Question
from whoiswho_nb.course.marking.typed import read_number

EXAMPLE = snd.precision_or_recall([[8, 4]], "recall")  # 34/66


@pytest.mark.parametrize(
    "answer",
    [0.5152, "51.52%", 34 / 66, "34/66", Fraction(17, 33), 51.52, " 51,52 % ", np.float32(0.5151)],
)
def test_every_way_to_write_a_share_is_accepted(answer):
    assert EXAMPLE.check(answer).correct is True


@pytest.mark.parametrize(
    "answer",
    [
        *("(6+1+1)/(15+3)", "8/18 = 0.444", "8/18 ≈ 0.4", "4/9=44.44%", "≈0.4444", "~ 44.4 %"),
        *("44.44 percent", "44,4 Per cent.", "recall = 4/9", "F1: about 0.444", "8 out of 18"),
        *("100 × 8 ÷ 18", "8/18*100%", "80% x 5/9", "1 − 5/9", "0.44 = 0.4444", "+.4444"),
    ],
)
def test_what_has_one_plain_meaning_is_read(answer):
    assert course.check("pairwise-recall", answer).correct is True


@pytest.mark.parametrize("answer", [0.53, "5152%", "34/65", "1/2 = 0.5", "(30+3)/66", -0.5152])
def test_another_number_is_wrong(answer):
    assert EXAMPLE.check(answer).correct is False


@pytest.mark.parametrize(
    "answer",
    [
        *("34/0", "half", [1], float("nan"), True, 1e300, "0.51 52", "34/66%", "0.51 or 0.52"),
        *("34/66 = 0.6", "1/2 = 0.5152", "51-52", "0.5152 =", "=", "34//66", "34(1/66)", "()"),
        *("not 0.5152", "1½", "34/66 # so", "0.5.152", "50% of 34/33", "34/66\0", "__import__"),
    ],
)
def test_what_is_not_one_number_is_left_unmarked(answer):
    reply = EXAMPLE.check(answer)
    assert reply.correct is None and "Give one number" in reply.message


@pytest.mark.parametrize(
    "answer",
    ["9**9**9**9", "9^9^9", "1e999999999", "1+" * 10**6 + "1", "(" * 200, "-" * 200, 10**5000],
    ids=["power", "caret", "exponent", "long", "brackets", "signs", "integer"],
)
def test_huge_input_is_refused(answer):
    reply = EXAMPLE.check(answer)
    assert reply.correct is None and len(reply.message) < 300


@given(st.text("0123456789.,+-*/()%= e×≈", max_size=200) | st.text(), st.booleans())
def test_no_text_raises(text, is_share):
    typed = read_number(text, is_share)
    assert typed is None or isinstance(typed.value, Fraction)


@pytest.mark.parametrize(
    ("answer", "correct"),
    [(text, True) for text in (" 24 ", "24.", "24,0", 24.0, "48/2", "\uff12\uff14", np.int64(24))]
    + [(text, True) for text in ("15+6+3", "24 pairs", "6×5/2 + 4×3/2 + 3 = 24 true pairs")]
    + [(text, False) for text in ("24,000", "24.0001", "0.24", -24, "15+6", "25 pairs")]
    + [(text, None) for text in ("2 4", "2400%", "24%", "2_4", "24 thousand", "2⁴", "15+6 = 24")],
)
def test_a_count_is_read_strictly(answer, correct):
    assert course.check("true-pairs", answer).correct is correct


def test_a_count_may_group_its_thousands():
    assert snd.true_pairs([50, 1]).check("1,225").correct


@pytest.mark.parametrize(
    ("answer", "correct", "words"),
    [
        ("0.515", True, "Right: 51.52%"),
        ("52%", True, "Right: 51.52%"),
        ("51,5", True, "Right: 51.52%"),
        ("0.5", None, "too few digits"),
        ("0.5200", None, "too few digits"),
        ("0.5290", False, "Not right"),
        ("51%", None, "too few digits"),
        ("50%", False, "Not right"),
        ("50/97", False, "Not right"),
        ("0.5156", None, "too few digits"),
        ("0.556", False, "n² pairs"),
        ("56%", False, "n² pairs"),
        ("0", False, "Not right"),
    ],
)
def test_rounding(answer, correct, words):
    reply = EXAMPLE.check(answer)
    assert reply.correct is correct and words in reply.message


def test_digits_that_fit_both_the_answer_and_a_slip_are_not_marked():
    question = Question("", Fraction(518, 1000), [(Fraction(524, 1000), "A slip.")], "", "", "")
    assert [question.check(text).correct for text in ("52%", "51.8%", "52.4%")] == [
        None,
        True,
        False,
    ]


@pytest.mark.parametrize("places", range(1, 7))
def test_a_right_answer_that_is_cut_off_is_never_wrong(places):
    questions = [q for seed in range(20) for q in course.SelfTest(seed).questions.values()]
    for question in questions:
        cut = Fraction(int(question.answer * 10**places), 10**places)
        if all(abs(cut - slip) >= TOLERANCE for slip, _ in question.wrong):
            correct = question.check(f"{float(cut):.{places}f}").correct
            assert correct is True or (correct is None and places < 3)
    assert course.check("withdraw", "0.777").correct is True


def test_an_answer_that_is_not_marked_is_told_why():
    marks = str(course.SelfTest(0).mark({1: "lots", 2: ""}))
    assert "1. Not marked" in marks and "2. Not" not in marks


def test_none_may_be_an_option():
    assert Choice("How many?", ["✓ None", "One"], "", "", "").check(None).correct is True
    assert Choice("How many?", ["✓ One", "Two"], "", "", "").check(None) == UNANSWERED


def test_no_step_of_our_own_working_is_called_wrong():
    questions = [q for seed in range(20) for q in course.SelfTest(seed).questions.values()]
    questions += [q for q in EXERCISES.values() if isinstance(q, Question)]
    last_steps = [(q, q.working.rpartition("= ")[2]) for q in questions]
    assert [step for q, step in last_steps if q.check(step).correct is False] == []
    assert [q.solution for q in questions if q.check(q.solution).correct is False] == []

"""The notebooks' marker and the pages' marker, on the same typed answers."""

from random import Random

import pytest

from tests.browser.pages import answer, each, exported
from tools.refresh_notebooks import NOTEBOOKS
from whoiswho_nb.course.content import EXERCISES, sitting
from whoiswho_nb.course.marking.choice import Choice
from whoiswho_nb.course.marking.question import Question

ASKED = EXERCISES | sitting("SelfTest 1") | sitting("JudgementTest 1")
RIGHT, WRONG, AGAIN, UNREAD = "✓ Right", "✗", "too few digits", "Give one number"
# By lesson and exercise: what a reply says, and the answers that get it.
TYPED = {
    ("00_start_here", "example-pairwise-recall"): {  # 34/66
        RIGHT: [
            *("34/66", "0.5152", "51.52%", "51.52", " 51,52 % ", ".515", "52%", "5.152e-1"),
            *("(28+6)/66", "34 out of 66", "recall = 34/66 ≈ 0.52", "100 × 34 ÷ 66", "1 − 32/66"),
            *("about 51.5 percent", "\uff13\uff14/\uff16\uff16", "+0.5151."),
        ],
        "share of papers": ["8/12", "0.667", "66.67%"],
        AGAIN: ["0.5", "51%", "0.52001"],
        WRONG: ["0.9", "0", "-0.5152", "5152%"],
        UNREAD: [
            *("34/0", "half", "34/66%", "0.51 52", "51-52", "34/66 = 0.6", "34//66", "34(1/66)"),
            *("9**9", "1½", "()", "=", "0.5.152", "<b>1</b>", "$&"),
        ],
        "Not answered": ["", "  "],
    },
    ("00_start_here", "first-weighted-auc"): {  # 43/60, which is 0.718 from an AUC of 0.78
        RIGHT: ["5/8 * 2/5 + 7/9 * 3/5", "0.7167", "72%"],
        AGAIN: ["0.718", "0.625*0.4 + 0.78*0.6"],
        "plain mean": ["70.14%", "(5/8 + 7/9) / 2"],
    },
    ("01_snd_pairwise_f1", "true-pairs"): {  # 24
        RIGHT: ["24", "24.", "24,0", "15+6+3", "24 pairs", "6×5/2 + 4×3/2 + 3 = 24 true pairs"],
        WRONG: ["25", "24,000", "0.24", "24.0001", "-24"],
        UNREAD: ["24%", "2 4", "2⁴", "15+6 = 24"],
    },
}
# Sends many answers through one form, faster than they could be typed.
REPLIES = """(form, texts) => texts.map(text => {
    form.elements.answer.value = text;
    form.requestSubmit();
    return form.querySelector('.reply').textContent;
})"""


@pytest.fixture
def open_page(browser, tmp_path_factory):
    with browser.new_context(offline=True) as context:
        page = context.new_page()

        def visit(name):
            page.goto((exported(tmp_path_factory) / f"{name}.html").as_uri())
            return page

        yield visit


@pytest.mark.parametrize(("lesson", "name"), TYPED)
def test_both_markers_give_the_reply_in_the_table(open_page, lesson, name):
    page = open_page(lesson)
    for words, texts in TYPED[lesson, name].items():
        for text in texts:
            in_notebook = repr(EXERCISES[name].check(text))
            on_page = answer(page, name, text).locator(".reply").text_content()
            assert words in in_notebook and on_page == in_notebook, text


def disagreements(page, key, texts):
    on_page = page.locator(f'form[data-key="{key}"]').evaluate(REPLIES, texts)
    replies = zip(texts, on_page, map(repr, map(ASKED[key].check, texts)), strict=True)
    return [(key, text, theirs, ours) for text, theirs, ours in replies if theirs != ours]


def near_its_numbers(question):
    """The answer and each slip, rounded in each way, and the numbers just beside those."""
    values = [float(question.answer), *(float(value) for value, _ in question.wrong)]
    return [
        f"{value + step * 10**-places:.{places}f}"
        for value in values
        for places in range(1, 5)
        for step in (-1, 0, 1)
    ]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_question_has_a_box_that_marks_as_the_notebook_does(open_page, path):
    page = open_page(path.stem)
    keys = each(page, "form.question", "e.dataset.key")
    tests = {"07": "SelfTest 1", "09": "JudgementTest 1"}
    own = [
        name
        for name, asked in EXERCISES.items()
        if isinstance(asked, Question | Choice)
        and asked.section.startswith(f"Lesson {path.name[:2]}")
    ]
    assert sorted(keys) == sorted(sitting(tests[path.name[:2]]) if path.name[:2] in tests else own)
    for key in keys:
        asked = ASKED[key]
        texts = list(asked.options) if isinstance(asked, Choice) else near_its_numbers(asked)
        assert disagreements(page, key, texts) == []


@pytest.mark.parametrize(("lesson", "name"), TYPED)
def test_the_markers_read_random_text_alike(open_page, lesson, name):
    pieces = ["34", "66", "24", "0", "1", "5", "0.52", "51.5", "0,718", "1,000", "1e-1", "100"]
    pieces += [*"//**+-()%=., ×≈e", " pairs", "f1:", " of "]
    rng = Random(0)
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 6))).strip() for _ in range(1200)]
    assert sum(EXERCISES[name].check(text).correct is not None for text in texts) > 100
    assert disagreements(open_page(lesson), name, texts) == []

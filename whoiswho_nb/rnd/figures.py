"""RND pictures."""

from collections import Counter

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from whoiswho_nb.core.phrases import quote
from whoiswho_nb.rnd.analysis import papers
from whoiswho_nb.rnd.measure import ScoredAuthors
from whoiswho_nb.views import colours
from whoiswho_nb.views.canvas import Picture, drawable, drawing_on, label_axes, literal
from whoiswho_nb.views.skyline import skyline

MOST_BARS = 6


def overview(scored: ScoredAuthors, ax: object) -> Picture:
    """The total, as one bar for each author. `ax` is as in `Result.plot`."""
    panels = [("precision", "precision", colours.PRECISION), ("recall", "recall", colours.RECALL)]
    return skyline(scored, panels, ax)


def _bars(axes: Axes, key: str, correct: int, others: list[str], colour: str) -> None:
    counts = Counter(others).most_common()
    bars = [(drawable(key), correct)]
    bars += [(drawable(other) or "(nobody)", n) for other, n in counts[:MOST_BARS]]
    if rest := counts[MOST_BARS:]:
        bars.append((f"{len(rest)} more", sum(count for _, count in rest)))
    labels, lengths = zip(*bars, strict=True)
    shades = [colours.CORRECT] + [colour] * (len(bars) - 1)
    axes.bar_label(axes.barh(range(len(bars)), lengths, color=shades, height=0.7), padding=3)
    axes.set_yticks(range(len(bars)), labels, **literal(fontsize=9))
    axes.set(ylim=(max(len(bars), 3) - 0.5, -0.5), xlim=(0, 1.15 * max(*lengths, 1)))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def detail(scored: ScoredAuthors, index: int, ax: object) -> Picture:
    """Where one author's papers went, and whose papers they were given."""
    key, rows = scored.keys[index], papers(scored, index)
    true, given, correct = (count[index] for count in scored.counts)
    went_to = rows.loc[rows["outcome"] == "missed", "predicted_author"].tolist()
    came_from = rows.loc[rows["outcome"] == "extra", "true_author"].tolist()
    picture = Picture(
        f"Papers of {quote(key)}: {correct} correct, {len(went_to)} missed and "
        f"{len(came_from)} extra, with where they went and came from.",
        2.8,
    )
    picture, (left, right) = drawing_on(ax, picture, picture.subplots(1, 2))
    _bars(left, key, correct, went_to, colours.MISSED)
    left.set_title(f"Where the true papers ({true:,}) went", fontsize=10)
    label_axes(left, "papers", "given to")
    _bars(right, key, correct, came_from, colours.WRONG)
    right.set_title(f"Whose the given papers ({given:,}) are", fontsize=10)
    label_axes(right, "papers", "written by")
    return picture

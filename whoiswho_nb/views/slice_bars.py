"""A score on each slice of the papers, beside the most that the slice allows."""

import pandas as pd

from whoiswho_nb.core.phrases import percent
from whoiswho_nb.core.scored import Scored
from whoiswho_nb.views import colours
from whoiswho_nb.views.canvas import Picture, drawable, label_axes, literal


def slice_bars(scored: Scored, slices: pd.DataFrame) -> Picture:
    """A bar for each row of `Result.by`, whose index is text here."""
    about, field, places = scored.about, str(slices.index.name), range(len(slices))
    picture = Picture(f"The {about.title} for each {field}, with its ceiling.", 3.8)
    axes = picture.subplots()
    axes.bar(places, slices[about.headline], color=colours.MUTED)
    axes.plot(places, slices["ceiling"], "_", color=colours.CORRECT, ms=12, mew=2, label="ceiling")
    axes.axhline(scored.value, color=colours.INK, ls="--", label=f"all: {percent(scored.value)}")
    labels = [f"{drawable(str(value))} ({papers:,})" for value, papers in slices["papers"].items()]
    slanted = literal(rotation=50, ha="right", rotation_mode="anchor", fontsize=8)
    axes.set_xticks(places, labels, **slanted)
    axes.set_ylim(0, 1.04)
    label_axes(axes, f"{field} (papers)", about.title, "y")
    picture.legend(loc="outside upper right", ncols=2, frameon=False, fontsize=9)
    return picture

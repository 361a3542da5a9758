"""Still pictures for the lessons. Each takes what the lesson has computed, and only draws it."""

from whoiswho_nb.course.pictures.charts import bars, outcomes
from whoiswho_nb.course.pictures.folded import Folded
from whoiswho_nb.course.pictures.ind import profiles
from whoiswho_nb.course.pictures.snd import contingency, grouping

__all__ = ["Folded", "bars", "contingency", "grouping", "outcomes", "profiles"]

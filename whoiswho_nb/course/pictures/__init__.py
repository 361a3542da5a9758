"""Still pictures for the lessons. Each takes what the lesson has computed, and only draws it."""

from whoiswho_nb.course.pictures.charts import bars, outcomes
from whoiswho_nb.course.pictures.ind import profiles
from whoiswho_nb.course.pictures.snd import contingency, grouping
from whoiswho_nb.course.pictures.text import Folded

__all__ = ["Folded", "bars", "contingency", "grouping", "outcomes", "profiles"]

"""The course's HTML, from the Jinja macros in this folder. They escape all text."""

from math import comb

from jinja2 import Environment, PackageLoader, StrictUndefined

from whoiswho_nb.showing import colours
from whoiswho_nb.words import counted, percent

_LOADER = PackageLoader(__name__, ".")
_TEMPLATES = Environment(loader=_LOADER, autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals.update(colours=colours, comb=comb, counted=counted, percent=percent)


def render(macro: str, *arguments: object) -> str:
    """One macro's HTML, on one line: a blank line would end it inside Markdown."""
    files = (_TEMPLATES.get_template(file).module for file in ("pictures.html", "panels.html"))
    found = next(getattr(file, macro) for file in files if hasattr(file, macro))
    return " ".join(found(*arguments).split())

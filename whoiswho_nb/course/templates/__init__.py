"""The course's HTML, from the Jinja macros in this folder. They escape all text."""

from math import comb

from jinja2 import Environment, PackageLoader, StrictUndefined

from whoiswho_nb.showing import colours
from whoiswho_nb.words import counted, percent

_LOADER = PackageLoader(__name__, ".")
_TEMPLATES = Environment(loader=_LOADER, autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals.update(colours=colours, comb=comb, counted=counted, percent=percent)


def render(macro: str, *arguments: object, file: str = "pictures.html") -> str:
    """One macro's HTML. It has no blank lines, which would end it inside Markdown."""
    return " ".join(getattr(_TEMPLATES.get_template(file).module, macro)(*arguments).split())

"""The course's HTML, from the Jinja files in this folder. They escape all text."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from whoiswho_nb.showing import colours

_LOADER = PackageLoader(__name__, ".")
_TEMPLATES = Environment(loader=_LOADER, autoescape=True, undefined=StrictUndefined)


def render(name: str, **values: Any) -> str:
    """The template `name`.html, filled in."""
    return _TEMPLATES.get_template(f"{name}.html").render(colours=colours, **values)

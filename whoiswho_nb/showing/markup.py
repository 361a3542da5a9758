"""HTML, from the files in `templates/`. They escape all text, so an id is never markup."""

import html
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from whoiswho_nb.showing import colours
from whoiswho_nb.showing.text import readable
from whoiswho_nb.words import printable

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
    finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
)
_TEMPLATES.globals.update(colours=colours, readable=readable)


def page(template: str, **values: Any) -> str:
    """A whole page."""
    return _TEMPLATES.get_template(template).render(**values)


def part(macro: str, *arguments: Any) -> str:
    """One of the pieces in `parts.html`."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, macro)(*arguments))


def escape(text: object) -> str:
    """Any value as text that is safe inside HTML."""
    return html.escape(printable(str(text)))


def box(content: str, colour: str = colours.HEADLINE) -> str:
    """A panel around some HTML."""
    return part("box", Markup(content), colour)


def muted(text: str) -> str:
    """A line of small, faint text."""
    return part("muted", text)

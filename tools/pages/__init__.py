"""The parts of the web pages that `tools.export_html` writes."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)


def part(macro: str, *arguments: Any, **named: Any) -> Markup:
    """One of the macros in parts.html. It escapes all text that is not `Markup`."""
    return Markup(getattr(_TEMPLATES.get_template("parts.html").module, macro)(*arguments, **named))

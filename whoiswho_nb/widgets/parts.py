"""Small pieces that all our widgets use."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets


class Panel(widgets.VBox):  # type: ignore[misc]
    """A widget that a stored notebook can still show."""

    def without_kernel(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The MIME data and metadata to store beside the widget."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.without_kernel()
        return super()._repr_mimebundle_(**options) | data, metadata


def row(*children: Any) -> Any:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def row_title(text: str) -> Any:
    return widgets.HTML(f"<b>{text}</b>", layout={"width": "145px"})


def button(label: str, action: Callable[[], object], **options: Any) -> Any:
    made = widgets.Button(description=label, layout={"width": "auto"}, **options)
    made.on_click(lambda _: action())
    return made


def dropdown(label: str, options: Any, **more: Any) -> Any:
    layout, style = (
        {"width": "max-content", "margin": "2px 12px 2px 2px"},
        {"description_width": "auto"},
    )
    return widgets.Dropdown(description=label, options=options, layout=layout, style=style, **more)


def show(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"

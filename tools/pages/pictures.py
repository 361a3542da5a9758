"""Pictures as HTML that holds them itself."""

import io
from pathlib import Path

from markupsafe import Markup
from PIL import Image

from whoiswho_nb.showing.canvas import image_html

FIGURES = Path(__file__).parents[2] / "figures"
# The figures that are equal panels side by side.
_PANELS = {"three_tasks.png": 3}


def figure(name: str, alt: str) -> Markup:
    """A file of figures/. Panels become pictures of their own, so that a phone can stack them."""
    whole, count = Image.open(FIGURES / name), _PANELS.get(name, 1)
    width, panels = whole.width // count, []
    rule = 2 if count > 1 else 0  # pixels to cut off, for the line between two panels
    for index in range(count):
        panel = whole.crop((index * width + rule, 0, (index + 1) * width - rule, whole.height))
        panel.save(png := io.BytesIO(), "png")
        panels.append(image_html(png.getvalue(), ""))
    return Markup('<span class="panels" role="img" aria-label="{}">{}</span>').format(
        alt, Markup("".join(panels))
    )

"""From paths, bytes, dicts and DataFrames to typed data. No scoring rule lives here."""

from collections.abc import Callable

from whoiswho_nb.inputs import ind, rnd, snd
from whoiswho_nb.inputs.detect import detect_task
from whoiswho_nb.inputs.documents import Document, Source, Upload, load
from whoiswho_nb.inputs.sides import Block, Side

__all__ = ["READERS", "Block", "Document", "Side", "Source", "Upload", "detect_task", "load"]

# Each reader takes a truth or a prediction; the document knows which it is.
READERS: dict[str, Callable[[Document], Side]] = {"snd": snd.read, "rnd": rnd.read, "ind": ind.read}

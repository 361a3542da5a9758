"""JSON and JSON Lines, read strictly: a key given twice would otherwise lose data unseen."""

import json
import re
from collections import Counter
from typing import Any

from whoiswho_nb.core.errors import InputError
from whoiswho_nb.core.phrases import quote

_FILLED = re.compile(r"\S")
_OPENING = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|$))')


def looks_like_json(text: str) -> bool:
    """Whether the text opens as JSON does. A title such as `[draft]` does not."""
    return _OPENING.match(text) is not None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    built = dict(pairs)
    if len(built) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return built


def parse_json(text: str, origin: str) -> tuple[list[Any], list[int]]:
    """Every top-level value (one for JSON, many for JSON Lines), and the line where each starts."""
    keys = 0

    def count_keys(built: dict[str, Any]) -> dict[str, Any]:
        nonlocal keys
        keys += len(built)
        return built

    quick = json.JSONDecoder(object_hook=count_keys)
    strict = json.JSONDecoder(object_pairs_hook=_without_repeats)
    values, lines, line, start, end = [], [], 1, 0, 0
    try:
        while following := _FILLED.search(text, end):
            line += text.count("\n", start, following.start())
            start, keys = following.start(), 0
            value, end = quick.raw_decode(text, start)
            # Each key is followed by a colon, so only a spare colon can hide a lost key.
            if keys < text.count(":", start, end):
                del value
                value = strict.raw_decode(text, start)[0]
            values.append(value)
            lines.append(line)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{origin}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            "Look for a cut-off end, a trailing comma or single quotes, or write it with json.dump."
        ) from None
    except KeyError as error:
        problem = f"the key {quote(error.args[0])} is given twice in one object. Keep one"
    except RecursionError:
        problem = "the JSON is nested far too deeply. Check that it is the right file"
    except ValueError:
        problem = "the JSON holds a number with thousands of digits. Write ids as text"
    else:
        return values, lines
    raise InputError(f"{origin}, from line {line}: {problem}.")

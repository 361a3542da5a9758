"""JSON and JSON Lines, read strictly: a key given twice would otherwise lose data unseen."""

import json
import re
from collections import Counter
from typing import Any

from whoiswho_nb.inputs.files import position
from whoiswho_nb.messages import InputError, quote

_SPACE = re.compile(r"\s*")
_OPENING = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|$))')


def looks_like_json(text: str) -> bool:
    return _OPENING.match(text) is not None


def parse_json(text: str, origin: str) -> tuple[list[Any], list[int]]:
    """Every top-level value (one for JSON, many for JSON Lines), and the line where each starts."""
    repeats: list[tuple[dict[str, Any], str]] = []

    def build_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        built = dict(pairs)
        if len(built) < len(pairs):
            repeats.append((built, Counter(key for key, _ in pairs).most_common(1)[0][0]))
        return built

    decoder = json.JSONDecoder(object_pairs_hook=build_object)
    values, lines = [], []
    line, previous, start = 1, 0, _skip_space(text, 0)
    while start < len(text):
        line += text.count("\n", previous, start)
        value, end = _decode_value(decoder, text, start, origin)
        if repeats:
            # The last one found is the outermost, so no other repeat has displaced it.
            holder, key = repeats[-1]
            raise InputError(
                f"{origin}, {_path_to(holder, value) or f'in the object at line {line}'}: the key "
                f"{quote(key)} is given twice. Merge the two entries, or remove one."
            )
        values.append(value)
        lines.append(line)
        previous, start = start, _skip_space(text, end)
    return values, lines


def _skip_space(text: str, start: int) -> int:
    space = _SPACE.match(text, start)
    return space.end() if space else start


def _decode_value(decoder: json.JSONDecoder, text: str, start: int, origin: str) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise InputError(f"{origin}, {position(text, error.pos)}: {_diagnose(error)}") from None
    except RecursionError:
        problem = "the JSON is nested far too deeply; no valid shape has more than 3 levels"
    except ValueError:
        problem = "the JSON holds a number with thousands of digits"
    raise InputError(f"{origin}, from {position(text, start)}: {problem}. Is it the right file?")


def _diagnose(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos : error.pos + 40].strip()
    ends_inside_a_word = len(rest) < 6 and not rest.endswith(("}", "]"))
    if error.msg.startswith("Unterminated") or ends_inside_a_word:
        return "the JSON is cut off. Write the file again, and close it before scoring."
    if rest.startswith("'"):
        return "single quotes make this Python, not JSON. Write it with json.dump."
    return (
        f"not valid JSON at {quote(rest[:20])} ({error.msg}). Look for a missing or trailing "
        "comma or a comment, or write the file with json.dump."
    )


def _path_to(target: object, root: object) -> str:
    waiting: list[tuple[object, tuple[str, ...]]] = [(root, ())]
    while waiting:
        value, path = waiting.pop()
        if value is target:
            return "under " + " > ".join(path) if path else ""
        if isinstance(value, dict):
            steps = [(v, quote(k)) for k, v in value.items() if isinstance(v, dict | list)]
        elif isinstance(value, list):
            steps = [(v, f"item {i}") for i, v in enumerate(value, 1) if isinstance(v, dict | list)]
        else:
            steps = []
        waiting += [(child, (*path, step)[:4]) for child, step in steps]
    return ""

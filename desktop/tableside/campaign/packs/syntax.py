"""Files that people write by hand: their text, and why it is not TOML or JSON. Most often a word
processor has made a plain sign prettier."""

import io
import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Callable

MOST_SUSPECTS = 6

Parse = Callable[[str], object]

_WHERE = re.compile(r"(.*) \(at (line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_LOOK_ALIKES = {'"': "“”„‟«»″", "'": "‘’‚‛′´", "-": "−‐‑‒–—―"}
_PLAIN = {pretty: plain for plain, pretties in _LOOK_ALIKES.items() for pretty in pretties}
_CURES = {
    '"': 'Words go between straight quotes, "like this"',
    "'": 'Words go between straight quotes, "like this"',
    "-": "Type a plain hyphen, -",
    " ": "Type a plain space",
    "": "It cannot be seen; type that part of the line again",
}
_CAUSES = {
    "Invalid value": 'invalid value. Words go between straight quotes, "like this"',
    "Invalid statement": "a line must be name = value, a [[heading]] or a # comment",
    "Cannot overwrite a value": "this was set once already",
    "Illegal character '\\n'": 'the words on this line have no closing quote, "',
    "Invalid control character at": 'the words on this line have no closing quote, ". '
    "Write a new line as \\n",
    "Expecting value": 'a value must come here. Words go between straight quotes, "like this", '
    "and no comma goes before a ]",
    "Expecting property name enclosed in double quotes": 'a "name" in straight quotes must come '
    "here. No comma goes before a }",
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
}
_SAVE_AGAIN = "Save it again as plain text, with the encoding UTF-8."


class NotText(Exception):
    """Its text is a whole message, which names the file."""


def text_of(content: bytes, name: str) -> str:
    try:
        text = io.StringIO(content.decode(json.detect_encoding(content)), newline=None).read()
    except UnicodeDecodeError as error:
        if b"\0" in content:
            raise NotText(
                f"{name}: this is some other kind of file, such as a Word document. {_SAVE_AGAIN}"
            ) from None
        line = len(content[: error.start + 1].splitlines())
        raise NotText(f"{name}, line {line}: this is not UTF-8 text. {_SAVE_AGAIN}") from None
    if text.startswith("{\\rtf"):
        raise NotText(f"{name}, line 1: this is rich text. {_SAVE_AGAIN}")
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\t", " ")


def why_not_toml(text: str, name: str, error: Exception) -> str:
    if not (where := _WHERE.fullmatch(str(error))):
        return f"{name}: this is not TOML that a pack could hold."
    return _look_alike(text, name, tomllib.loads, error) or _said(name, where[2], where[1])


def why_not_json(text: str, name: str, error: json.JSONDecodeError) -> str:
    where = f"line {error.lineno}, column {error.colno}"
    return _look_alike(text, name, json.loads, error) or _said(name, where, error.msg)


def _said(name: str, where: str, fault: str) -> str:
    return f"{name}, {where}: {_CAUSES.get(fault, fault[0].lower() + fault[1:])}."


def _look_alike(text: str, name: str, parse: Parse, error: Exception) -> str:
    if (at := _culprit(text, _stop(text, error), parse)) is None:
        return ""
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    sign, plain = text[at], _plain(text[at])
    called = f"{unicodedata.name(sign, 'no name').lower()}, U+{ord(sign):04X}"
    cure = _CURES.get(plain, f"Type a plain {plain}")
    shown = sign if sign.isprintable() else "this character"
    return f"{name}, line {line}, column {column}: {shown} ({called}) does not belong here. {cure}."


def _plain(sign: str) -> str:
    if unicodedata.category(sign) == "Cf":
        return ""
    return _PLAIN.get(sign) or unicodedata.normalize("NFKC", sign)


def _stop(text: str, error: Exception) -> int:
    """How far into the text the parser got."""
    if isinstance(error, json.JSONDecodeError):
        return error.pos
    where = _WHERE.fullmatch(str(error))
    if not (where and where[3]):
        return len(text)
    return sum(len(line) + 1 for line in text.split("\n")[: int(where[3]) - 1]) + int(where[4]) - 1


def _reach(text: str, parse: Parse) -> float:
    try:
        parse(text)
    except (ValueError, RecursionError) as error:
        return _stop(text, error)
    return math.inf


def _culprit(text: str, stop: int, parse: Parse) -> int | None:
    """The nearest look-alike whose plain form lets the parser get further. It may lie well before
    the stop: a curly closing quote is taken for part of the words."""
    runs = [*re.compile(r"([^\0-\x7f])\1*").finditer(text, 0, stop + 3)]
    suspects = [run for run in runs if run.start() <= stop and _plain(run[1]).isascii()]
    for run in reversed(suspects[-MOST_SUSPECTS:]):
        plain = _plain(run[1]) * len(run[0])
        mended = text[: run.start()] + plain + text[run.end() :]
        if _reach(mended, parse) > stop + len(mended) - len(text):
            return run.start()
    return None

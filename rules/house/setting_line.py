"""The words of /rules set: which key, and what value."""

import re

from rules.errors import Offer, Refusal
from rules.house.document import Plain, key_of, plain_at, read_document
from rules.house.layers import House
from rules.house.problems import Path
from rules.house.shape import is_mapping, section_at
from rules.text import closest, did_you_mean, tidy

_WORD = re.compile(r"[^\s.:=]+")


def read_setting(line: str, house: House) -> tuple[Path, Plain]:
    """Split a line such as "finesse dice arduous" into a path and a value."""
    line = tidy(line)
    words = list(_WORD.finditer(line))
    path: Path = ()
    at = 0
    while is_mapping(path) and words and not _starts_value(line[at:], path):
        key, used = _next_key(line, words, path, house)
        path, at, words = (*path, key), words[used - 1].end(), words[used:]
        section = section_at(path)
        is_bare = words and not _field(line, words, path) and not _starts_value(line[at:], path)
        if section and section.shorthand and is_bare and line[at] != ".":
            path = (*path, section.shorthand)
    written = re.sub(r"^[\s:=]*(to )?", "", line[at:])
    if not path or not written:
        raise Refusal("Give a key and its new value.", Offer("contest higher_score"))
    if written[0] in "[{" or written.lower() in ("null", "~"):
        return path, read_document(f"value: {written}").descend(("value",))[0].plain()
    return path, written.strip('"')


def _starts_value(rest: str, path: Path) -> bool:
    return bool(path) and bool(re.match(r"[\s:=]*([\[{]|(null|~)$)", rest, re.IGNORECASE))


def _field(line: str, words: list[re.Match[str]], path: Path) -> tuple[str, int] | None:
    section = section_at(path)
    return _known_key(line, words, list(section.model_fields)) if section else None


def _known_key(line: str, words: list[re.Match[str]], keys: list[str]) -> tuple[str, int] | None:
    by_key = {key_of(key): key for key in keys}
    for used in range(min(len(words), 8), 0, -1):
        if key := by_key.get(key_of(line[words[0].start() : words[used - 1].end()])):
            return key, used
    return None


def _next_key(line: str, words: list[re.Match[str]], path: Path, house: House) -> tuple[str, int]:
    if section := section_at(path):
        if found := _field(line, words, path):
            return found
        word = words[0]
        guess = closest(word[0], section.model_fields)
        fixed = (
            [Offer(f"{line[: word.start()]}{guess}{line[word.end() :]}", guess)] if guess else []
        )
        hint = did_you_mean(word[0], section.model_fields)
        raise Refusal(f"There is no house rule “{word[0]}”. {hint}", *fixed)
    # A name of the GM's own runs up to a mark, a field or a value, and leaves a word for the value.
    used = 1
    while used < len(words):
        rest = line[words[used - 1].end() :]
        if rest.lstrip()[0] in ".:=" or _starts_value(rest, (*path, "")):
            break
        if _field(line, words[used:], (*path, "")):
            break
        used += 1
    else:
        entries = plain_at(dict(house.written), path)
        known = _known_key(line, words, list(entries) if isinstance(entries, dict) else [])
        one_word_value = not section_at((*path, "")) and known and known[1] < len(words) - 1
        if known and not (one_word_value and path[0] in ("armor", "saves", "weapons", "ladder")):
            return known
        used = max(len(words) - 1, 1)
    return line[words[0].start() : words[used - 1].end()], used

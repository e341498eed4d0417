"""The words of /rules set: which key, and what value.

Keys are read from the left, parted by spaces, dots, colons or equals signs, until the schema has no
deeper level. The rest is the value: YAML if it is in brackets or is null, and otherwise plain text.
"""

import re
from collections.abc import Iterable
from typing import TypeAlias

from rules.game.rule_values import key_of
from rules.house.document import Plain, plain_at, read_document
from rules.house.layers import House
from rules.house.paths import field_homes, is_mapping, section_at
from rules.house.problems import BadRules, Path
from rules.house.secrecy import only_for_gms, openness
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import closest, did_you_mean
from rules.text.tidying import fold, tidy

Found: TypeAlias = tuple[str, str]  # a key, and the rest of the line
_WORD = re.compile(r"[^\s.:=]+")
_VALUE = re.compile(r"[\s:=]*(?:to )?([\[{]|(null|~)$)", re.IGNORECASE)
_VERB_AFTER_A_NAME = re.compile(r" (add|remove|can|gets?|gains?|has|loses?|also|with)\b", re.I)
_FIGURES = re.compile(r" ?[:=(]|,? (?:hd|hit dice|a?ac|hp)\b| [0-9]", re.IGNORECASE)
_KINDS = {"armor": "armor", "saves": "threat", "tasks": "task", "classes": "class", "races": "race"}
_SENTENCES = ("outcomes", "entries")


def read_setting(line: str, house: House, only_open: bool = False) -> tuple[Path, Plain]:
    """Split a line such as "finesse dice arduous" into a path and a value."""
    path: Path = ()
    rest = line = tidy(line)
    while is_mapping(path) and _WORD.search(rest) and not (path and _VALUE.match(rest)):
        section = section_at(path)
        if not section:
            key, rest = _own_name(rest.lstrip(" .:="), path, house)
        elif found := _known(rest, section.model_fields):
            key, rest = found
        elif section.shorthand and not rest.startswith("."):
            key = section.shorthand
        elif not path and (found := _known(rest, field_homes())):
            key = field_homes()[found[0]]  # "ease_after" for "finesse ease_after"
        else:
            raise _unknown_key(line, rest, section.model_fields)
        path = (*path, key)
        if only_open and openness(path) == "secret":
            raise only_for_gms(path)  # before how the rest is read could depend on a secret name
    # A sentence may itself begin with "to" or a bracket.
    is_sentence = len(path) > 1 and path[-2] in _SENTENCES
    written = re.sub(r"^[\s:=]*" if is_sentence else r"^[\s:=]*(to )?", "", rest)
    if not path or not written:
        raise Refusal("Give a key and its new value.", Offer("contest higher_score"))
    if _VALUE.match(written) and not (is_sentence and written[0] in "[{"):
        try:
            return path, plain_at(read_document(f"value: {written}").plain(), ("value",))
        except BadRules as bad:
            raise Refusal(bad.problems[0].message) from None
    return path, re.sub(r'^"([^"]*)"$', r"\1", written)


def _unknown_key(line: str, rest: str, keys: Iterable[str]) -> Refusal:
    word = _WORD.findall(rest)[0]
    guess = closest(word, keys)
    problem = f"There is no house rule “{word}”."
    if not guess:
        return Refusal(f"{problem} /rules set suggests them as you type.")
    corrected = line.removesuffix(rest) + rest.replace(word, guess, 1)
    return Refusal(f"{problem} {did_you_mean(word, keys)}", Offer(corrected, guess))


def _known(text: str, keys: Iterable[str]) -> Found | None:
    """Find the longest of some keys at the start of the text."""
    by_key = {key_of(key): key for key in keys}
    text = text.lstrip(" .:=")
    for word in list(_WORD.finditer(text))[:8][::-1]:
        if key := by_key.get(key_of(text[: word.end()].rstrip(","))):
            return key, text[word.end() :]
    return None


def _own_name(text: str, path: Path, house: House) -> Found:
    """Find a name of the GM's own choosing at the start of the text."""
    if quoted := re.match(r'"([^"]+)"', text):
        return quoted[1], text[quoted.end() :]
    ends = [word.end() for word in _WORD.finditer(text)]
    if path[-1] in _SENTENCES:
        if path[-1] == "entries" and not re.match(r"-?[0-9]+(-[0-9]+|[-+])?[ :=]", text):
            raise Refusal("Put a table's entries in brackets: tables crypt [2d4 rats, a ghoul]")
        return text[: ends[0]], text[ends[0] :]
    end = next((end for end in ends[:-1] if _ends_name(text[end:], path, house)), None)
    if end is None and path[0] in ("tables", "other_names", "finesse", "classes", "races"):
        entries = plain_at(house.written, path)
        known = _known(text, entries if isinstance(entries, dict) else ())
        end = len(text) - len(known[1]) if known else ends[0]
    elif end is None:
        end = ends[max(len(ends) - 2, 0)]  # the value is the last word
    name = text[:end].rstrip(",")
    if path in (("classes",), ("races",)) and (verb := _VERB_AFTER_A_NAME.search(name)):
        raise Refusal(
            f"Give the whole list of abilities, with no “{verb[1]}”. It replaces the old one.",
            Offer(f"{path[0]} {name[: verb.start()]} …,{text[end:]}"),
        )
    known_names = house.rules.named.get(_KINDS.get(path[0], ""), {})
    bare = re.sub(r" ?(mail|armou?r)$", "", fold(name)) if path == ("armor",) else ""
    return known_names.get(fold(name)) or known_names.get(bare, name), text[end:]


def _ends_name(rest: str, path: Path, house: House) -> bool:
    """Say whether the rest of the line starts with a key or a value, not more of a name."""
    section = section_at((*path, ""))
    starts = [*section.model_fields] if section else []
    starts += house.rules.named["task"] if path[0] in ("classes", "races") else ()
    is_number = not section and re.match(r" [-+]?[0-9]", rest)
    if path == ("monsters",):
        return bool(_FIGURES.match(rest))
    is_marked = re.match(r" ?[.:=]| to \S+$", rest) or _VALUE.match(rest)
    return bool(is_number or is_marked or _known(rest, starts))

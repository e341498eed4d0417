"""The first pass over every line: its label, its secrecy, "as NAME" and a mention."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.game.line import Secrecy
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import name_key
from rules.text.phrasing import clipped
from rules.text.tidying import tidy
from rules.text.tokens import MENTION, TAG
from rules.words import english
from rules.words.scope import CharacterNames, Scope
from rules.words.secrecy_words import (
    ANY_SECRECY,
    NEXT_WORD,
    SECRECY,
    describes_something,
    misspelt_secrecy,
    word_of_secrecy,
    words_before,
)
from rules.words.takes import Takes
from rules.words.vocabulary import Vocabulary, vocabulary_of

# A # between a count and its dice, as in 2#d6, is notation.
_LABEL = r"(?<![0-9])#|#(?![0-9(d])"
_PART = re.compile(
    r'(?:(?=[<#[{"])|\b(?=\w))(?:'  # where one can begin, which spares most of the search
    rf'{MENTION}|{TAG}|(?:{_LABEL})(?P<label>.*)|(?P<aside>\[[^\]]*\]|\{{[^}}]*\}}|"[^"]*")'
    rf"|{SECRECY}|\b(?P<as>as)\b:? ?)",
    re.IGNORECASE,
)
_PUBLICLY = re.compile(r"publicly\b", re.IGNORECASE)
_WORDS = re.compile(r"[\w']+")
_MOST_LOOKUPS = 3
_ARTICLES = ("", "a", "an", "the")


@dataclass(slots=True)
class Shared:
    """A line, and what the first pass took from it."""

    text: str
    body: str  # the text with those parts blanked out, so that a place in one is a place in both
    label: str = ""
    secrecy: Secrecy | None = None
    character: str | None = None
    person: str | None = None
    is_public: bool = False  # by its own word
    taken: str = ""  # as typed but for the label, to put back before a corrected line

    @property
    def rest(self) -> str:
        """Give the other words, for a command with a grammar of its own."""
        return tidy(self.body.replace(",\0", " ").replace("\0", " ")).strip(" ,")

    @property
    def rest_with_label(self) -> str:
        return f"{self.rest} # {self.label}" if self.label else self.rest

    def take(self, start: int, end: int) -> None:
        """Blank some words out. The comma that is left parts the words on either side."""
        self.taken += f"{self.text[start:end]}, "
        self.body = self.body[:start] + ",".ljust(end - start, "\0") + self.body[end:]


def read_shared(text: str, takes: Takes, scope: Scope) -> Shared:
    """Take the parts that all commands share out of a line."""
    vocabulary, characters = vocabulary_of(scope.rules), scope.characters
    if "names" in takes.kinds and "#" in text and scope.groups():
        text = re.sub(r"#(?=[0-9]{1,2}\b)", " ", text)  # "orc #2" starts no label
    text = tidy(limits.short_line(text))
    shared = Shared(text, text)
    doubtful, lookups = [], 0
    for found in _PART.finditer(text):
        kind = found.lastgroup
        if shared.body[found.start()] == "\0":
            continue  # it is part of a character's name
        if kind == "mention" and takes.mention:
            _take_mention(shared, found)
        elif kind == "as" and takes.roller and lookups < _MOST_LOOKUPS:
            lookups += 1
            _take_roller(shared, found, vocabulary, characters)
        elif kind == "secrecy" and takes.secrecy:
            doubtful += [
                it for it in _take_secrecy(shared, found, vocabulary) if not _is_a_name(it, scope)
            ]
        elif kind in ("label", "aside"):
            is_a_name = takes.names_a_thing and found[0].startswith('"')
            if takes.secrecy and not is_a_name:
                inside = ANY_SECRECY.finditer(text, *found.span())
                doubtful += [it[0] for it in inside if not describes_something(text, it)]
        if kind == "label":
            shared.label, shared.body = found["label"].strip(), shared.body[: found.start()]
    if takes.secrecy and not shared.secrecy:
        _settle_publicity(shared, [*doubtful, *misspelt_secrecy(text)])
    if takes.is_always_public:
        _refuse_secrecy(shared, scope)
    return shared


def _is_a_name(word: str, scope: Scope) -> bool:
    """Say whether a "judge" or a "warden" is someone in the scene, and not the GM."""
    if word.lower() not in english.FOR_THE_GM:
        return False
    names = (*(it.kind.name for it in scope.groups()), *(it.name for it in scope.party()))
    is_usable = name_end(word, 0, scope.characters, whole=False)
    return bool(is_usable) or any(word.lower() in it.lower().split() for it in names)


def _take_mention(shared: Shared, found: re.Match[str]) -> None:
    if shared.person not in (None, found["mention"]):
        raise Refusal("Mention one person at a time.")
    shared.person = found["mention"]
    shared.take(*found.span())


def _take_roller(
    shared: Shared, said: re.Match[str], vocabulary: Vocabulary, characters: CharacterNames
) -> None:
    text, start = shared.text, said.end()
    if text.startswith("<@", start):
        shared.take(*said.span())
    elif text.startswith('"', start) and (close := text.find('"', start + 1)) > 0:
        shared.character = text[start + 1 : close]
        shared.take(said.start(), close + 1)
    elif end := name_end(text, start, characters, whole=False):
        shared.character = text[start:end]
        shared.take(said.start(), end)
    elif (word := _WORDS.match(text, start)) and _looks_like_a_name(text, word, vocabulary):
        marked = f"{text[: said.start()]}[{text[said.start() : word.end()]}]{text[word.end() :]}"
        raise Refusal(
            f"“as {clipped(word[0], 40)}” names no character that you can use. /char list shows "
            "them.",
            Offer(marked, "It is only a label"),
        )


def name_end(text: str, start: int, characters: CharacterNames, whole: bool) -> int | None:
    """Find where a character's name, or a part of one, ends if it begins at some place."""
    typed, end = [], None
    for word, place in _name_words(text, start):
        typed.append(word)
        if not characters().have(typed):
            break
        if not whole or characters().have(typed, as_a_whole=True):
            end = place
    return end


def _name_words(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Yield the words that could be one name, as its key would have them, and where each ends."""
    end = start
    for found in _WORDS.finditer(text, start, start + 2 * limits.NAME_LENGTH):
        if text[end : found.start()].strip(" -.") not in _ARTICLES:
            return
        if found[0].lower() not in _ARTICLES:
            for word in name_key(found[0].removesuffix("'s")).split():
                end = found.end()
                yield word, end


def _looks_like_a_name(text: str, word: re.Match[str], vocabulary: Vocabulary) -> bool:
    """Tell "as Nobody" from "as a thief", "as usual" and "as fast as I can"."""
    folded = word[0].casefold()
    if vocabulary.knows(folded) or folded in english.AFTER_AS or not folded.isalpha():
        return False
    following = NEXT_WORD.match(text, word.end())
    after = following[1].casefold() if following else ""
    return word[0][0].isupper() or not after or (after != "as" and vocabulary.knows(after))


def _take_secrecy(shared: Shared, found: re.Match[str], vocabulary: Vocabulary) -> list[str]:
    """Take a word that plainly asks for secrecy. Give it back if it only may."""
    text, said = shared.text, found[0].lower().replace("-", " ")
    if describes_something(text, found):
        return []
    secrecy = english.SECRECY_ADVERBS.get(said)
    if said in ("blind", "private"):
        following = NEXT_WORD.match(text, found.end())
        after = following[1].casefold() if following else ""
        is_clear = not after or vocabulary.knows(after) or after in english.AFTER_SECRECY
        earlier, last = words_before(text, found.start())
        if is_clear and (last not in english.STATE_VERBS or earlier.isdecimal()):  # "1 turn blind"
            secrecy = said
    if not secrecy:
        return [found[0]]
    if shared.secrecy not in (None, secrecy):
        rest = ANY_SECRECY.sub("", text)
        choices = (Offer(tidy(f"{way}, {rest}"), way.capitalize()) for way in ("blind", "private"))
        raise Refusal("“blind” and “private” contradict each other. Which is it?", *choices)
    shared.secrecy = "blind" if secrecy == "blind" else "private"
    shared.take(*found.span())
    return []


def _settle_publicity(shared: Shared, doubtful: list[str]) -> None:
    """Let a line that may have asked for secrecy be rolled in public only if it says so."""
    if said := _PUBLICLY.match(shared.text):
        shared.take(*said.span())
        shared.is_public = True
    elif doubtful:
        raise Refusal(
            f"Should “{doubtful[0]}” hide this roll? Blind shows it to the GM alone, and private "
            "to you and the GM.",
            Offer(f"blind, {shared.text}", "Blind", quiet=True),
            Offer(f"private, {shared.text}", "Private", quiet=True),
            Offer(f"publicly, {shared.text}", "Roll in public", quiet=True),
        )


def _refuse_secrecy(shared: Shared, scope: Scope) -> None:
    if said := _PUBLICLY.match(shared.text):
        shared.take(*said.span())
        shared.is_public = True
    elif (word := word_of_secrecy(shared.text)) and not _is_a_name(word, scope):
        raise Refusal(
            f"The table always sees this, so “{word}” cannot hide it.",
            Offer(f"publicly, {shared.text}", "Do it in public", quiet=True),
        )

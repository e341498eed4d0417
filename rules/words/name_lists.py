"""Several characters by name: "Hilda, Wat and @joe", or "everyone"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.tidying import ARTICLES, tidy
from rules.text.tokens import MENTION
from rules.text.typos import slips_among
from rules.words import english
from rules.words.shared import CharacterNames, name_end
from rules.words.vocabulary import Vocabulary

_EVERYONE = re.compile(r"(?:everyone|everybody|all|(?:the )?(?:whole )?party)\b", re.IGNORECASE)
_MENTION = re.compile(MENTION)
_BETWEEN = re.compile(r"(?:,? (?:and|&) |, ?| )", re.IGNORECASE)
_BEFORE_VICTIMS = re.compile(r",? (?:on|for|under|hits|attacks?|vs) |, | (?=<@)", re.IGNORECASE)
_LEAVING_OUT = ("except", "but", "not", "without")
_EXCEPT = re.compile(rf",? (?:{'|'.join(_LEAVING_OUT)})(?: for| not)? ", re.IGNORECASE)
_WORD = re.compile(r"<@[^\s<>]*>|\[[^\]]*\]|\{[^}]*\}|\"[^\"]*\"|#.*|[\w']+")


class NameList(NamedTuple):
    """Whom some words name, and where those words end."""

    names: tuple[str, ...] = ()
    people: tuple[str, ...] = ()  # by mention
    is_everyone: bool = False
    is_left_out: bool = False  # everyone but these is meant
    text: str = ""
    end: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.names or self.people or self.is_everyone)


def names_at(text: str, start: int, characters: CharacterNames) -> NameList:
    """Read as many names as follow each other from some place."""
    found, place = NameList(end=start), start
    while True:
        if mention := _MENTION.match(text, place):
            found = found._replace(people=(*found.people, mention["mention"]), end=mention.end())
        elif end := name_end(text, place, characters, whole=False):
            found = found._replace(names=(*found.names, text[place:end]), end=end)
        elif everyone := _EVERYONE.match(text, place):
            found = found._replace(is_everyone=True, end=everyone.end())
        else:
            return found
        found = found._replace(text=text[start : found.end])
        if len(found.names) + len(found.people) > limits.NAMES_IN_A_LINE:
            raise Refusal(f"A line can name {limits.NAMES_IN_A_LINE} characters, or “everyone”.")
        if not (between := _BETWEEN.match(text, found.end)):
            return found
        place = between.end()


def split_victims(text: str, characters: CharacterNames) -> tuple[str, NameList, str]:
    """Read "pit on Hilda, Wat # label". Give the trap's name, its victims and the label."""
    words, _, label = (part.strip() for part in tidy(text).partition(" # "))
    for link in _BEFORE_VICTIMS.finditer(words):
        who = names_at(words, link.end(), characters)
        if who.is_empty:
            continue
        if who.is_everyone and (but := _EXCEPT.match(words, who.end)):
            who = names_at(words, but.end(), characters)._replace(is_left_out=True)
        if stranger := words[who.end :].strip(" .,").removeprefix("and "):
            if not names_at(stranger, 0, characters).is_empty:
                raise Refusal("Put the names together: the rest of a line holds for them all.")
            raise Refusal(f"“{stranger}” is no character in this game. /char list shows them.")
        return words[: link.start()], who, label
    _, on, stranger = words.rpartition(" on ")
    if on and stranger.istitle():
        raise Refusal(f"“{stranger}” is no character in this game. /char list shows them.")
    return words, NameList(), label


def split_called(
    text: str, characters: CharacterNames, known: list[str], vocabulary: Vocabulary
) -> tuple[str, NameList]:
    """Take whom a call is for out of its words. `known` are the names that a slip could be of."""
    who, rest = NameList(), text
    for start, found in _lists_in(text, characters, known, vocabulary):
        begins = found.end - len(found.text)
        if who.is_empty or (who.is_everyone and found.is_left_out):
            who = found
        elif found.is_everyone or _is_after_a_verb(text, begins, vocabulary):
            continue  # part of the label: "all doors", "to catch Pete"
        else:
            label = f"{text[:begins]}{{{found.text}}}{text[found.end :]}"
            raise Refusal(
                f"“{found.text}” stands apart from “{who.text}”. Put the names together: the "
                "rest of a line holds for them all.",
                Offer(label, "It is only a label"),
            )
        rest = rest[:start] + " " * (found.end - start) + rest[found.end :]
    return (text if who.is_empty else tidy(rest).strip(" ,:")), who


def _is_after_a_verb(text: str, place: int, vocabulary: Vocabulary) -> bool:
    before = text[:place].removesuffix(" ").rpartition(" ")[2].casefold()
    is_a_link = before in ("for", "and", *_LEAVING_OUT)
    return before.isalpha() and not is_a_link and not vocabulary.knows(before)


def _lists_in(
    text: str, characters: CharacterNames, known: list[str], vocabulary: Vocabulary
) -> Iterator[tuple[int, NameList]]:
    """Yield each list of names that is not part of a phrase, with where its "for" starts."""
    words, end = list(_WORD.finditer(text)), 0
    for place, word in enumerate(words):
        before = words[place - 1][0].lower() if place else ""
        is_mention = word[0].startswith("<@")
        is_left_out = before in _LEAVING_OUT
        is_bound = before in english.BINDING - {"for", *_LEAVING_OUT} or vocabulary.knows(
            word[0].casefold()
        )
        is_no_name = is_bound or not word[0][0].isalpha() or word[0].lower() in english.DETERMINERS
        if word.start() < end or (is_no_name and not is_mention):
            continue
        found = names_at(text, word.start(), characters)
        if found.is_empty or text[: found.end].endswith("'s"):
            if found.is_empty and (before == "for" or len(word[0]) > 3):
                _ask_about_a_stranger(text, word, known, is_expected=before == "for")
            continue
        following = _WORD.search(text, end := found.end)
        if following and following[0].lower() == "and":
            following = _WORD.search(text, following.end())
        if following and not (found.is_everyone or vocabulary.knows(following[0].casefold())):
            _ask_about_a_stranger(text, following, known)
        start = words[place - 1].start() if before == "for" or is_left_out else word.start()
        yield start, found._replace(is_left_out=is_left_out)


def check_together(who: NameList, text: str) -> None:
    """Refuse names that became one list only when the figures between them were taken out."""
    if who.text not in text:
        raise Refusal("A line's figures hold for everyone in it. Use a line for each.")


def slip_of_a_name(word: str, known: list[str]) -> str | None:
    """Give the part of a name that a word is, or nearly is."""
    typed = word.casefold().strip(",.")
    parts, folded, letters = _parts_of(tuple(known))
    places = slips_among(typed, folded)
    if (jumble := "".join(sorted(typed))) in letters:
        places.append(letters.index(jumble))
    return parts[min(places)] if places else None


@lru_cache(maxsize=1)  # each word of a line is compared with the same names
def _parts_of(names: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    """List the words of some names: as written, in lower case, and with their letters sorted."""
    parts = [it for it in dict.fromkeys(" ".join(names).split()) if it.lower() not in ARTICLES]
    folded = [it.casefold() for it in parts]
    return parts, folded, ["".join(sorted(it)) for it in folded]


def _ask_about_a_stranger(
    text: str, word: re.Match[str], known: list[str], is_expected: bool = True
) -> None:
    """Ask about a slip of a name, or a word like a name where one is expected."""
    guess = slip_of_a_name(word[0], known)
    if not (word[0].isalpha() and (guess or (word[0].istitle() and is_expected))):
        return
    before, after = text[: word.start()], text[word.end() :]
    raise Refusal(
        f"“{word[0]}” is no player's character.",
        *([Offer(f"{before}{guess}{after}", guess)] if guess else []),
        Offer(f"{before}{{{word[0]}}}{after}", "It is only a label"),
    )

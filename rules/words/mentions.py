"""Lines that are little more than a mention or a name."""

import re
from collections.abc import Collection, Mapping

from rules.text.errors import Offer, Refusal
from rules.text.names import NameIndex, matching, name_key
from rules.text.tidying import fold, tidy, unquoted
from rules.text.tokens import MENTION
from rules.words.shared import name_end

_AROUND_A_NAME = re.compile(
    r"^(?:as|to|for) |^(?:me|mine|myself|my sheet|my character)$"
    r"|(?:'s)? sheet$|,? (?:please|pls|now)$",
    re.IGNORECASE,
)
_ABOUT_SOMEONE = re.compile(r"'s\b| (?:is|was|has|had|isn't|must|knows)\b(?!.*\?)", re.IGNORECASE)


def person_in(words: str) -> str:
    """Give the id of the person mentioned."""
    return _id_in(words, MENTION, "Name one person, with @.")


def role_in(words: str) -> str | None:
    """Give the id of the role mentioned, or None for "none"."""
    if fold(words) == "none":
        return None
    return _id_in(words, r"<@&?([^\s<>@&:]+)>", "Name one role, other than @everyone.")


def channel_in(words: str) -> str | None:
    """Give the id of the channel mentioned, or None for "none"."""
    if fold(words) == "none":
        return None
    return _id_in(words, r"<?#([\w-]{1,32})>?", "Name one channel, with #.")


def _id_in(words: str, pattern: str, refusal: str) -> str:
    if found := re.fullmatch(pattern, words.strip()):
        return found[1]
    raise Refusal(refusal)


def with_mentions(text: str, players: Mapping[str, str]) -> str:
    """Turn "@joe", typed without Discord's list, into a mention of the one player of that name."""

    names = NameIndex(players, lambda player: name_key(players[player]))

    def mention(typed: re.Match[str]) -> str:
        found = names.matching(typed[1])
        return f"<@{found[0]}>" if len(found) == 1 else typed[0]

    words, mark, label = text.partition(" #")
    return re.sub(r"(?<![\w<])@([\w.]*\w)", mention, words) + mark + label


def without_mention(text: str) -> tuple[str, str | None]:
    """Take the first mention of a person out of some text."""
    found = re.search(MENTION, text)
    return (text.replace(found[0], "", 1).strip(), found["mention"]) if found else (text, None)


def whisper_in(text: str, players: Mapping[str, str]) -> tuple[str, str]:
    """Give whom a whisper is for, and its words. `players` maps characters' names to players."""
    note, person = without_mention(text)
    if person and not re.match(r"(?i) *(?:(?:to|for|tell) )?<@", text):
        # It may be the reader, or whom the note is about, or the one who must not hear it.
        raise Refusal("A whisper goes to one player. Put their @ first, so that I am sure who.")
    if not person:
        first, _, note = re.sub(r"(?i)^to ", "", text.strip()).partition(" ")
        named = matching(first, players, name_key)
        if len(named) == 1 and (
            end := name_end(
                f"{first} {note}", 0, lambda: NameIndex([name_key(named[0])], str), whole=False
            )
        ):
            person, note = players[named[0]], f"{first} {note}"[end:]
            second = re.sub(r"(?i)^[ ,]*(?:and |& )?", "", note).partition(" ")[0]
            if second.istitle() and matching(second, players, name_key):
                only = Offer(f"<@{person}> {note.strip(' ,')}", f"Only to {named[0]}")
                raise Refusal("A whisper goes to one player. Is that second name part of it?", only)
            if _ABOUT_SOMEONE.match(note):
                send = Offer(f"<@{person}> {text.strip()}", "Send it", quiet=True)
                raise Refusal(f"That is about {named[0]}. Should their player read it?", send)
    note = re.sub(r"^to  ", "", note).strip(" ,:")
    if not person or not note or re.match(rf"(and |& ?)?{MENTION}", note):
        raise Refusal("Start with one player, then write the note: /whisper @pete the idol blinks")
    return person, note


def whisper_to_gm_in(text: str, gms: Collection[str]) -> str:
    """Give a player's note, without any words that address it."""
    address = re.match(rf"(?:to )?(?:{MENTION}|(?:the )?[gd]m\b(?!'))[ ,:]*", text.strip(), re.I)
    if address and address["mention"] and address["mention"] not in gms:
        raise Refusal("A player can whisper only to the GM. Just write the note.")
    if note := text.strip()[address.end() if address else 0 :]:
        return note
    raise Refusal("Write the note too: /whisper I pocket the ring")


def character_in(text: str) -> tuple[str, str | None]:
    """Read a line that is only a character's name, its player's mention, or both."""
    name, person = without_mention(tidy(text))
    return unquoted(_AROUND_A_NAME.sub("", unquoted(name))), person


def game_and_place_in(text: str) -> tuple[str, str]:
    """Read a game's name, then where it is bound: "here", "category" or a channel's id."""
    where = re.search(
        r"\s*(?:<#(\w+)>|\b(?:(?:to )?(?:this |the )?category)$)", text, re.IGNORECASE
    )
    name = text.replace(where[0], " ", 1).strip() if where else text.strip()
    name = re.sub(
        r"(?i) (?:to )?(?:here|this channel|to)$|^(?:(?:here|this channel) )?to ", "", name
    )
    return unquoted(name), (where[1] or "category") if where else "here"

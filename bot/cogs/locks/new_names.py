"""A try that would make a lock or a trap, whose name must have an end."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.core.context import Context
from bot.core.markup import dotted, typed
from bot.core.meanings import Preview
from bot.core.scope import scope_of
from bot.storage import things
from rules.text.errors import Offer, Refusal
from rules.text.names import NameIndex
from rules.words import english
from rules.words.check_line import TryLine
from rules.words.names import has_an_end, likely_lengths
from rules.words.reader import read
from rules.words.slots import quoted
from rules.words.thing_names import Known, mention_in, named_whole, split_another


def show_first(context: Context, task: str, words: str) -> None:
    """Raise a Preview of a new name that has prose in it or beside it.

    For a player it goes only by what the table has met, so that it tells nothing of the rest.
    """
    if context.request.gm_said:
        return
    rest, is_another = split_another(words)
    known = [_as_known(context, it) for it in things.known(context.db, context.game)]
    keys = [key for it in known for key in (it.key, *it.players_keys) if key]
    try:
        line = read(TryLine, rest, scope_of(context)._replace(things=lambda: keys))
        mention = mention_in(line.name or "")
    except Refusal:
        return  # the try itself raises it, unless a prepared name accounts for the words
    prose = [mention.manner, *(it.value for it in line.as_line().prose)]
    is_whole = mention.quoted or (has_an_end(mention.name) and not any(prose))
    is_met = named_whole(mention, known) or NameIndex(keys, str).containing(mention.name)
    if is_whole or not mention.name or (is_met and not is_another):
        return
    label, time = line.source.shared.label if line.source else "", line.care or ""
    offers = (
        Offer(
            "another " * is_another + replace(line, name=quoted(name), label=label).plain(),
            dotted(f"Try the {task} of **{typed(name)}**", typed(time)),
        )
        for name in dict.fromkeys(_likely_names(mention.name, prose))
    )
    raise Preview(" … ".join(filter(None, prose)), *offers)


def _as_known(context: Context, thing: Known) -> Known:
    return thing if context.is_gm else thing._replace(key=thing.public_key, is_prepared=False)


def _likely_names(name: str, prose: list[str]) -> Iterator[str]:
    """Yield the name as it was read, and any noun after a "the", the likelier first."""
    words = name.split()
    nouns = [it.split() for it in re.findall(r"(?i)\bthe ([^,]+)", ", ".join([name, *prose]))]
    is_like_a_name = english.STRUCTURE.isdisjoint(name.lower().split()[:2])
    for each in [words, *nouns] if is_like_a_name else [*nouns, words]:
        yield from (" ".join(each[:length]) for length in likely_lengths(each)[:2])

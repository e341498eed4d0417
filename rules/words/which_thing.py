"""Which lock or trap a try is at. It is never guessed: a name finds it, or someone is asked.

A player must not learn what the GM has prepared. So only the GM is offered such names, and words
that are no whole name go to the GM whenever anything is unmet, whether or not they resemble it.
"""

from rules.text.names import NameIndex, matching, name_key
from rules.text.typos import is_slip
from rules.text.values import frozen
from rules.words.thing_names import (
    Known,
    Mention,
    likeliest,
    named_whole,
    numbered,
    spellings,
    stands_in,
)

A_NEW_ONE = ""  # the GM's answer, in place of a thing's key


@frozen
class Found:
    key: str
    called: str  # in words that the player already knows
    takes_over: str = ""  # words by which the table knew some other thing
    is_familiar: bool = False  # the table has met it, and knows it by these words
    by_gm: bool = False


@frozen
class New:
    called: str
    takes_over: str = ""


@frozen
class AskThePlayer:
    public_names: list[str]


@frozen
class AskTheGm:
    keys: list[str]  # the likeliest first


def which_thing(
    mention: Mention, known: list[Known], is_another: bool = False, gm_said: str | None = None
) -> Found | New | AskThePlayer | AskTheGm:
    """Decide what some words mean. `gm_said` is the answer to an earlier AskTheGm."""
    if gm_said == A_NEW_ONE:
        return _new(mention.name, known)
    if gm_said:
        named = _new(mention.name, [thing for thing in known if thing.key != gm_said])
        return Found(gm_said, named.called, named.takes_over, by_gm=True)

    unmet = [thing for thing in known if thing.is_unmet]
    if is_another:
        return ask_the_gm(mention.name, unmet) if unmet else _new(mention.name, known)
    if whole := named_whole(mention, known):
        thing, name = whole
        if matching(name, thing.players_keys, str):
            return Found(thing.key, thing.public_name, is_familiar=True)
        return Found(thing.key, mention.name)
    if unmet:
        return ask_the_gm(mention.name, known)
    return _among_the_met(mention, known) or _new(mention.name, known)


def ask_the_gm(words: str, known: list[Known], first: str = "") -> AskTheGm:
    """List what the GM may choose: any key to put first, the likeliest, then the other unmet."""
    likely = [thing.key for thing in likeliest(words, known)]
    unmet = sorted(thing.key for thing in known if thing.is_unmet)
    return AskTheGm([key for key in dict.fromkeys((first, *likely, *unmet)) if key])


def _new(words: str, others: list[Known]) -> New:
    """Number a second "door", so that the table can tell it from the first."""
    name = numbered(words, {key for thing in others for key in thing.players_keys})
    return New(name) if name == words else New(name, takes_over=words)


def _among_the_met(mention: Mention, known: list[Known]) -> Found | AskThePlayer | None:
    """Match a part of a name, or a slip, with what the table has met."""
    if mention.quoted:
        return None
    met = [thing for thing in known if thing.public_key]
    names = [(thing, key) for thing in met for key in thing.players_keys]
    index = NameIndex(names, lambda pair: pair[1])
    for spelling in spellings(mention.name):
        fitting = list(dict.fromkeys(thing for thing, _ in index.containing(spelling)))
        if len(fitting) == 1:
            return Found(fitting[0].key, fitting[0].public_name, is_familiar=True)
        if fitting:
            return AskThePlayer([thing.public_name for thing in fitting])
    typed = name_key(mention.name)
    for thing in met:
        if stands_in(typed, thing.public_key) or _is_one_slip_from(typed, thing.public_key):
            return AskThePlayer([thing.public_name])
    return None


def _is_one_slip_from(typed: str, known: str) -> bool:
    words = known.split()
    strange = [word for word in typed.split() if word not in words]
    if len(strange) != 1 or not strange[0].isalpha():
        return False
    return any(is_slip(strange[0], word) for word in words if word not in typed.split())

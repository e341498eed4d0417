"""What each command takes. Its reader and its autocomplete both follow from this."""

from rules.text.values import frozen


@frozen
class Takes:
    """The words that mean something to one command. All others are prose."""

    kinds: tuple[str, ...] = ()  # of vocabulary; a name that two kinds share goes to the earlier
    secrecy: bool = False
    roller: bool = False  # "as NAME"
    mention: bool = False
    is_a_sheet: bool = False
    is_always_public: bool = False  # so a word that asks for secrecy is asked about
    names_a_thing: bool = False  # its first prose is a name, and not a label


_WHO = ("attribute", "level", "armor word", "class", "race", "armor")
_SHEET = (*_WHO, "stat", "shield", "weapon", "standing", "heading")
_HOW = ("versus", "hd", "skill", "niche", "shift", "edge", "rolled", "rung", "care")


def _rolls(*kinds: str, names_a_thing: bool = False) -> Takes:
    return Takes(kinds, secrecy=True, roller=True, mention=True, names_a_thing=names_a_thing)


TAKES = {
    "check": _rolls("task", *_WHO, *_HOW),
    "save": _rolls("threat", *_WHO, *_HOW),
    "attempt": _rolls("finesse", "task", *_WHO, *_HOW, "oil"),
    "pick": _rolls("care", *_WHO, *_HOW, "oil", names_a_thing=True),
    "fail": _rolls("finesse", "task", "care"),
    "roll": _rolls(),
    "macro": Takes(secrecy=True),
    "damage": _rolls("weapon", "size", "backstab"),
    "table": _rolls(),
    "attack": _rolls(),
    "award": Takes(is_always_public=True),
    "init": Takes(secrecy=True),
    "sheet": Takes(_SHEET, roller=True, mention=True, is_a_sheet=True),
    "rolled sheet": Takes(_SHEET, secrecy=True, mention=True, is_a_sheet=True),
    "hp": Takes(secrecy=True, roller=True),
    "items": Takes(("attribute",), is_a_sheet=True),
    "turn": Takes(("care",), is_always_public=True),
    "prepare": Takes(("rung",)),
    "plain": Takes(),
}

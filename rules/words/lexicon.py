"""The words that mean the same under any house rules."""

from typing import Any, TypeAlias

from rules.game.sheet import FIELD_NAMED, FIELDS
from rules.words import english

Meanings: TypeAlias = dict[str, tuple[str, Any]]  # a spelling -> its kind and its value


def _all(kind: str, value: object, *spellings: str) -> Meanings:
    return dict.fromkeys(spellings, (kind, value))


# No house rule may take one of these for a name.
RESERVED_WORDS: Meanings = {
    **_all("level", None, *FIELD_NAMED["level"].spellings),
    **_all("versus", None, "vs", "versus", "against"),
    **_all("hd", None, "hd", "hds", "hit dice", "hit die", "h d"),
    **_all("armor word", None, "armor", "armour", "mail"),
    **_all("skill", True, "skilled"),
    **_all("skill", False, "unskilled"),
    **_all("niche", "routine", "routine"),
    **_all("niche", "expert", "expert"),
    **_all("shift", -1, "easier"),
    **_all("shift", 1, "harder"),
    **_all("secrecy", None, "blind", "private", "privately"),
    **_all("rolled", None, "rolled"),
    **_all("as", None, "as"),
    **_all("heading", None, "class", "race"),
    **_all("oil", True, "oil", "oiled"),
}
# A house rule's name wins over one of these.
MORE_WORDS: Meanings = {
    **_all("attribute", "cha", "chr"),
    **_all("attribute", "dex", "reflex", "reflexes", "agility"),
    **_all("attribute", "con", "fortitude", "fort"),
    **_all("attribute", "wis", "will", "willpower"),
    **_all("versus", None, "v"),
    **_all("level", None, "levels"),
    **_all("skill", False, "not skilled"),
    **_all("edge", "advantage", "advantage", "adv"),
    **_all("edge", "disadvantage", "disadvantage", "disadv", "dis"),
    **_all("armor word", None, *english.OTHER_ARMOURS),
    **_all("shield", True, "shield", "buckler"),
    **_all("shield", False, "no shield"),
    **_all("standing", ("retainer", True), *FIELD_NAMED["retainer"].spellings),
    **_all("standing", ("retainer", False), "no retainer", "not a retainer", "dismissed"),
    **_all("standing", ("absence", "dead"), "dead", "died", "dies", "killed"),
    **_all("standing", ("absence", "away"), "away", "absent"),
    **_all("standing", ("absence", None), "back", "alive", "present", "not dead", "not away"),
    **_all("backstab", True, "backstab", "backstabs", "backstabbing", "back stab"),
    **{size: ("size", size) for size in ("small", "medium", "large")},
    **{word: ("stat", it.name) for it in FIELDS if it.limits for word in it.spellings},
}

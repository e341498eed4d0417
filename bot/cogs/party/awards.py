"""/award."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.cogs.characters import actors
from bot.cogs.characters.storing import store_sheets
from bot.cogs.party import view
from bot.core.access import GM
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.reply import TABLE, Message, Reply
from bot.core.topics import FIGHTS
from bot.storage.records import Character
from rules.game.advancement import Share, shares_of
from rules.game.amending import Amendment, amended
from rules.text.errors import Offer, Refusal
from rules.text.tokens import Word
from rules.words.grammar import Grammar, grammar
from rules.words.kinds import Flag, Number
from rules.words.reading import Reading
from rules.words.scene import Characters, NameList
from rules.words.slots import slot

_AMOUNTS = range(1, 10**8)
_COINS = {"gp": 1, "gold": 1, "gold pieces": 1, "sp": 0.1, "silver": 0.1, "cp": 0.01}
_XP = dict.fromkeys(("xp", "exp", "experience"), 1)


@grammar(own_words="award split share", is_always_public=True)
class Award(Grammar):
    gold: tuple[int, ...] = slot(Number(_AMOUNTS, "An award", _COINS), many=True)
    xp: tuple[int, ...] = slot(Number(_AMOUNTS, "An award", _XP), many=True)
    each: bool = slot(Flag("each", "apiece"), offered=True)
    who: NameList | None = slot(Characters(), after=("for", "to", "among", "amongst", "between"))
    no_xp: bool = slot(
        Flag("no xp", "no exp", "no experience", "without xp", "not for xp"), offered=True
    )

    def readings(self, reading: Reading, unused: Sequence[Word]) -> list[Self]:
        numbers = [int(it.value) for it in unused if it.kind == "number" and it.value.isdecimal()]
        if numbers and not (self.gold or self.xp):
            return [replace(self, gold=(numbers[0],)), replace(self, xp=(numbers[0],))]
        if self.no_xp and self.who and reading.are_together("no_xp", "who"):  # "no xp for Wat"
            return [self, replace(self, who=None, no_xp=False)]
        if self.who and any(it.end + 1 == reading.places["who"].start for it in unused):
            others = self.who._replace(is_left_out=not self.who.is_left_out)  # "none for Wat"
            return [self] if self.who.is_everyone else [self, replace(self, who=others)]
        return [self]


def _shares(context: Context, line: Award) -> list[tuple[Character, Share]]:
    if not (line.gold or line.xp):
        raise Refusal(
            "Say how much is shared out, in gp or xp. /char set takes some away.",
            Offer("600 gp"),
            Offer("Hilda xp -100", command="char set"),
        )
    if line.no_xp and line.xp:
        raise Refusal("That gives XP, and says no XP. Award the gold and the XP on two lines.")
    if not (sharing := actors.of_the_players(context, line.who) or actors.party(context)):
        raise Refusal("Nobody in the party can take a share.")
    whole, sheets = Share(sum(line.gold), sum(line.xp)), [it.sheet for it in sharing]
    shares = shares_of(whole, sheets, context.rules, each=line.each, gold_is_xp=not line.no_xp)
    return list(zip(sharing, shares, strict=True))


@command(
    "award",
    "Share out gold or XP",
    FIGHTS,
    who=GM,
    takes="For example: 600 gp, or 300 xp, or 50 xp each for Hilda, Wat",
    examples=["600 gp"],
    preview=lambda context, line: view.would_award(_shares(context, line)),
)
def award(context: Context, line: Award) -> Reply:
    shares, rules = _shares(context, line), context.rules
    richer = []
    for character, share in shares:
        changes = {name: it for name, it in share._asdict().items() if it}
        richer.append((character, amended(character.sheet, Amendment(changes=changes), rules)))
    store_sheets(context, richer)
    rows = [(sheet, share) for (_, sheet), (_, share) in zip(richer, shares, strict=True)]
    text = view.award(Share(sum(line.gold), sum(line.xp)), line.each, line.label, rows, rules)
    xp_for_gold = 0 if line.no_xp else rules.combat.xp_for_gold
    result = {sheet.name: it.gold + it.xp - it.gold * xp_for_gold for sheet, it in rows}
    return Reply((Message(TABLE, text, "success"),), {"shares": result})

"""Monsters from a few words, or from a stat line as a module prints it."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from rules.dice.parser import parse_single
from rules.game.attacks import as_one_blow
from rules.game.house_rules import HouseRules
from rules.game.monsters import Kind, ascending
from rules.game.table_entries import before_any_figure
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.names import singular
from rules.text.tidying import tidy
from rules.words import english
from rules.words.stat_values import DICE, as_dice, damage_in, hit_dice_in, hit_points_in, routine_in

_LABELS = {
    "ac": r"ac|armou?r class",
    "hd": r"hd|hit dice",
    "hp": r"(?:hp|hit points)(?=:? ?[0-9])",
    "attacks": r"# ?at(?:t|ts|s)?|atks?|att|at(?=:? [0-9])|(?:no\.? of )?attacks?",
    "damage": r"dg|dmg|dam|damage(?:/attack)?|d(?=:? (?![0-9]+,? W ?[0-9]))",
    "morale": r"ml|morale",
    "save": r"sv|saves?(?: as)?|saving throws?",
    "xp": r"(?:cl/|hde/)?xp(?: value)?",
    "other": r"mv|move(?:ment)?|thac[0o]|al|align(?:ment)?|special(?: attacks| defenses)?"
    r"|na|tt|sd|sa|sz|mr|size|no\.? (?:enc\.?|appearing)|number appearing|treasure(?: type)?"
    r"|hoard class|frequency|% in lair|int(?:elligence)?(?=:? [a-z])|organi[sz]ation|diet",
}
_LABEL = re.compile(
    "|".join(
        rf"(?P<{name}>(?<![\w/-])(?:{it})(?![a-z]|(?<=d)[0-9](?<!hd[0-9])))"
        for name, it in _LABELS.items()
    ),
    re.IGNORECASE,
)
_DICE_THEN_HD = re.compile(r"(?<![\w/])([0-9][0-9+-]*|½) ?hd\b(?!:? ?[0-9½])", re.IGNORECASE)
_POINTS_THEN_HP = re.compile(r"(?<![\w(+-])([0-9]{1,3}) ?hp\b", re.IGNORECASE)
_COUNT = re.compile(rf"({DICE}|[0-9]{{1,3}})(?: ?[x×])? (?=\S)", re.IGNORECASE)
_COUNT_AFTER = re.compile(rf" ?(?:\(({DICE}|[0-9]{{1,3}})\)|[x×] ?([0-9]{{1,3}})$)", re.IGNORECASE)
_LATE_COUNT = re.compile(r"[a-z ]+ ([0-9]{1,3} [a-z ]*(?:s|men))", re.IGNORECASE)
_AC = re.compile(r"(-?[0-9]{1,2})(?![0-9d])(?: ?\[(-?[0-9]{1,2})\])?")
_CLASS_AND_LEVEL = re.compile(r"\b(?:F|C|T|MU?|Ftr|Level) ?([0-9]{1,2})\b")
# Parts that have no field, and whose figures would be taken for the damage.
_NOT_DAMAGE = re.compile(
    r"\(critical damage[^)]*\)|[-+] ?[0-9]{1,2} to hit\b"
    r"|\bcritical damage\b.*?(?=;|$|, (?:[a-z]+:? [0-9]+|[0-9]+ [a-z]+)(?:,|$))",
    re.IGNORECASE,
)
_AFTER_A_NAME = re.compile(r"[(\[:;]|, | (?=[-+d]?[0-9](?![0-9]*(?:st|nd|rd|th)\b))")
_ANOTHER_KIND = re.compile(r",? (?:and|plus|&) (?:their |its )?", re.IGNORECASE)
_JUNK = " ,;.:()*"


@dataclass
class StatLine:
    """What a line says. `stats` holds only the fields of a Kind that it gives."""

    name: str
    count: str | None  # a number, or dice
    stats: dict[str, Any] = field(default_factory=dict)
    points: list[int] = field(default_factory=list)  # of each monster, if they differ
    set_aside: list[str] = field(default_factory=list)
    typed_name: str = ""  # which may be a plural
    is_printed: bool = False  # in a book's own form, and not typed as one would speak
    left_over: list[str] = field(default_factory=list)  # prose and second figures, in a typed line


def read_monsters(text: str, rules: HouseRules) -> list[StatLine]:
    """Read one stat line, or else some names: "2 ghouls and an ogre"."""
    text = tidy(limits.short_line(text).replace("**", "*"))
    figures = _NOT_DAMAGE.sub("", _DICE_THEN_HD.sub(r"hd \1", text))
    if any(_labels(figures)) or _suffixed(rules).search(figures):
        kinds = _ANOTHER_KIND.split(text)
        has_own_figures = len(kinds) > 1 and all(
            re.search(r"(?i)\bhd\b|[0-9]hd", it) for it in kinds
        )
        return [_Reader(it, rules).line for it in (kinds if has_own_figures else [text])]
    first, *others = re.split(
        r"(?i)(?:, ?(?:and )?| and | & )(?=[0-9]|an? |one |two |three )", text
    )
    return [_named(it) for it in (first, *others) if it.strip(_JUNK)]


def _is_printed(text: str) -> bool:
    return sum(it[0][0].isupper() or it[0][0] == "#" for it in _LABEL.finditer(text)) > 2


def _labels(text: str) -> list[re.Match[str]]:
    """Find the labels. In a printed line, "damage" and "save" without a capital are only prose."""
    found = list(_LABEL.finditer(text))
    is_printed = _is_printed(text)
    found = [it for it in found if not (is_printed and it[0][0].islower() and len(it[0]) > 3)]
    # Before the first figure, "Giant Attack Dog" is a name.
    starts = (
        at
        for at, it in enumerate(found)
        if re.match(
            r":|\.? ?[-0-9½<]|\.? [A-Z]{1,2}\b| [a-z-]+(?: \([0-9-]+\))?;", text[it.end() :]
        )
    )
    return found[next(starts, len(found)) :]


def _suffixed(rules: HouseRules) -> re.Pattern[str]:
    """Match "4 HP" and "12 DEX", as some games write them."""
    names = "|".join(map(re.escape, rules.named["attribute"]))
    return re.compile(
        rf"(?<![\w(-])([0-9]{{1,3}}) ?(hp|armou?r|{names})\b(?!:? ?[0-9]+(?! ?[a-z]))"
        rf"|\b(armou?r|{names}):? ([0-9]{{1,2}})\b",
        re.IGNORECASE,
    )


def _named(head: str) -> StatLine:
    head, count, aside = head.strip(" ,;.:(*-"), None, []
    first, _, others = head.partition(" ")
    if leading := _COUNT.match(head):
        count, head = as_dice(leading[1]), head[leading.end() :]
    elif others and first.lower() in (*english.NUMBER_WORDS, "a", "an"):
        count, head = str(english.NUMBER_WORDS.get(first.lower(), 1)), others
    elif after := _COUNT_AFTER.search(head):
        count, head = as_dice(after[1] or after[2]), head.replace(after[0], " ", 1)
    elif late := _LATE_COUNT.fullmatch(head):
        raise Refusal(f"Start with how many there are: “{late[1]}”, or “1 {head}”.")
    if re.search(r"(?i) (?:and|&) [0-9]+ [a-z]", head.partition("(")[0]):
        raise Refusal("A line of figures is for one kind of monster. Add each kind by itself.")
    # The table sees the name, so it ends before a number, or a remark that may be the GM's own.
    in_quotes = re.match(r'"[^"]+"', head)
    name = (
        in_quotes[0] if in_quotes else _AFTER_A_NAME.split(before_any_figure(head), maxsplit=1)[0]
    )
    aside = [rest] if (rest := head[len(name) :].strip(f"{_JUNK}[]")) else []
    name = name.strip(f'{_JUNK}"')
    if not any(letter.isalpha() for letter in name):
        raise Refusal("Start with the monster's name.", Offer("3 ghouls hd 2 ac 6"))
    one = limits.short_name(name if count in (None, "1") else singular(name))
    return StatLine(one, count, set_aside=aside, typed_name=name)


class _Reader:
    def __init__(self, text: str, rules: HouseRules) -> None:
        self.text, self.rules = _DICE_THEN_HD.sub(r"hd \1", text), rules
        text = _NOT_DAMAGE.sub("", self.text)
        labels = _labels(text)
        is_by_scores = rules.combat.attacks == "always_hit" or not any(
            it["hd"] or it["ac"] for it in labels
        )
        scores = list(_suffixed(rules).finditer(text)) if is_by_scores else []
        labels = [
            it for it in labels if not any(it.start() in range(*one.span()) for one in scores)
        ]
        marks = sorted([*labels, *scores], key=lambda it: it.start())
        self.line = _named(text[: marks[0].start()])
        self.parts: dict[str, str] = {}
        self.loose: list[str] = []  # what follows a value, which may be unlabelled attacks
        if any(map(_POINTS_THEN_HP.search, self.line.set_aside)):  # "Ogre 19hp AC5"
            self.loose, self.line.set_aside = self.line.set_aside, []
        unread = [it for it in self.line.set_aside if f", {it}" in text]  # prose after the name
        self.line.set_aside += _NOT_DAMAGE.findall(self.text)
        for mark, following in zip(marks, [*marks[1:], None], strict=True):
            value = text[mark.end() : following.start() if following else None]
            if mark in scores:
                self._score(mark[2] or mark[3], int(mark[1] or mark[4]))
                self.loose.append(value)
            elif mark.lastgroup == "other" or mark.lastgroup in self.parts:
                self.line.set_aside.append(f"{mark[0]}{value}".strip(" ,;."))
                unread += self.line.set_aside[-1:] if mark.lastgroup != "other" else []
            else:
                self.parts[str(mark.lastgroup)] = value.lstrip(" :.=*")
        for read in (self._hit_dice, self._hit_points, self._ac, self._figures, self._damage):
            read()
        self.line.set_aside += filter(None, (it.strip(_JUNK) for it in self.loose))
        self.line.is_printed = _is_printed(text) or bool(scores)
        if not self.line.is_printed:
            prose = (it.strip(_JUNK) for it in self.loose if re.match(r"[ ,;]*[a-z0-9]", it))
            self.line.left_over = [*filter(None, prose), *unread]

    def _score(self, name: str, value: int) -> None:
        stats, name = self.line.stats, name.lower()
        if attribute := self.rules.named["attribute"].get(name):
            stats["scores"] = stats.get("scores", {}) | {attribute: value}
        elif name == "hp":
            stats["hit_points"] = str(value)
        else:
            stats["armor_points"] = value

    def _unreadable(self, part: str, what: str) -> Refusal:
        return Refusal(f"I cannot read “{self.parts[part].strip(_JUNK)[:30]}” as {what}.")

    def _hit_dice(self) -> None:
        if "hd" not in self.parts:
            if level := _CLASS_AND_LEVEL.search(
                " ".join((*self.line.set_aside, self.parts.get("ac", "")))
            ):
                self.line.stats["dice"] = int(level[1])
            return
        if not (found := hit_dice_in(self.parts["hd"])):
            raise self._unreadable("hd", "hit dice")
        (dice, plus, points, most), rest = found
        if most:
            printed = self.parts["hd"].removesuffix(rest).strip()
            choices = range(dice, min(most, dice + 19) + 1)
            offers = (
                Offer(self.text.replace(printed, str(it), 1), f"{it} HD", quiet=True)
                for it in choices
            )
            raise Refusal(f"“{printed}” is a range of hit dice. How many have these?", *offers)
        self.line.stats |= {"dice": dice, "plus": plus, "hit_points": points}
        if re.match(r"[0-9½/+ -]+\*", self.parts["hd"]) and "xp" not in self.parts:
            self.line.set_aside.append("the XP for its *")
        self.loose.append(rest)

    def _hit_points(self) -> None:
        for place, loose in enumerate(self.loose):
            if "hp" not in self.parts and (found := _POINTS_THEN_HP.search(loose)):
                self.parts["hp"], self.loose[place] = found[1], loose.replace(found[0], "", 1)
        if (text := self.parts.get("hp")) is None:
            return
        line = self.line
        if roll := re.match(DICE, text, re.IGNORECASE):
            line.stats["hit_points"], rest = as_dice(roll[0]), text[roll.end() :]
        else:
            count = int(line.count) if line.count and line.count.isdecimal() else None
            line.points, rest = hit_points_in(text, count)
            if not all(line.points) or not line.points:
                raise self._unreadable("hp", "hit points")
            if len(line.points) == 1:
                line.stats["hit_points"], line.points = str(line.points[0]), []
            elif count not in (None, len(line.points)):
                raise Refusal(f"There are {count} of them, but hit points for {len(line.points)}.")
        self.loose.append(rest)

    def _ac(self) -> None:
        if (text := self.parts.get("ac")) is None:
            return
        if not (found := _AC.match(text)):
            raise self._unreadable("ac", "an armour class")
        first = int(found[1])
        if self.rules.combat.attacks == "always_hit":
            raise Refusal("These rules have no armour class. Give its armour, as in “1 armor”.")
        self.line.stats["ac"] = (
            max(first, int(found[2])) if found[2] else ascending(first, self.rules)
        )
        self.loose.append(text[found.end() :])

    def _figures(self) -> None:
        patterns = {
            "morale": r"[^0-9,;]*([0-9]{1,2})(?![0-9d])\)?",
            "save": r"([0-9]{1,2})\+?(?![0-9d/])",
            "xp": r"(?:[^\s/]+/)?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7})",
        }
        for name in filter(self.parts.__contains__, patterns):
            text = self.parts[name]
            if found := re.match(patterns[name], text):
                self.line.stats[name] = int(found[1].replace(",", ""))
                self.loose.append(text[found.end() :])
            else:
                self.line.set_aside.append(f"{name} {text}".strip(" ,;."))

    def _damage(self) -> None:
        attacks, printed = self.parts.get("attacks", ""), self.parts.get("damage")
        damage = damage_in(printed, attacks) if printed else routine_in(attacks)
        for name, text in (("attacks", attacks), ("damage", printed or "")):
            if text and not damage:
                self.line.set_aside.append(f"{name} {text.strip(' ,;.')} (no dice)")
            elif rest := re.search(
                r"(?i)(?:\bor\b|(?:\+ ?)?[0-9]+ ?%|\+ ?(?!d[0-9])[a-z]).*", text
            ):
                self.line.set_aside.append(rest[0].strip(" ,;."))
        for place, text in enumerate(self.loose):
            if not (damage or attacks or printed) and (damage := routine_in(text)):
                self.loose[place] = "" if " or " not in text else text
        if len(damage) > limits.ATTACKS:
            raise Refusal(f"A monster can have {limits.ATTACKS} attacks.")
        if damage:
            self.line.stats["damage"] = tuple(as_one_blow(it, self.rules) for it in damage)


def kind_of(
    line: StatLine, known: Kind | None, rules: HouseRules, text: str = "", needs_ac: bool = True
) -> Kind:
    """Lay a line over what is known of its monster, or refuse one that lacks something."""
    kind = replace(known or Kind(line.name), **line.stats)
    has_points = known or line.points or line.stats.keys() & {"dice", "hit_points"}
    if not has_points:
        needed = (
            "4 hp, 1 armor, spear (d8)" if rules.combat.attacks == "always_hit" else "hd … ac …"
        )
        pattern = Offer(f"{line.count or ''} {line.name} {needed}".strip())
        raise Refusal(f"I don't know “{line.name}” yet. Give its figures once.", pattern)
    if needs_ac and kind.ac is None and rules.combat.attacks == "against_ac":
        offers = (
            Offer(f"{text}, AC {19 - ac} [{ac}]", name.capitalize(), quiet=True)
            for name, ac in list(rules.combat.armor_class.items())[: 20 if text else 0]
        )
        raise Refusal(f"What is the AC of “{line.name}”, or what is its armour like?", *offers)
    for notation in filter(None, (kind.hit_points, line.count, *kind.damage)):
        parse_single(notation)
    return kind


def from_the_rules(name: str, stats: str, rules: HouseRules) -> Kind:
    """Read a monster of the house rules."""
    line = read_monsters(f"monster: {stats}", rules)[0]
    return kind_of(replace(line, name=name), None, rules)

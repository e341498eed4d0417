"""The words after a roll: a note, unless they look like part of the roll."""

import re

from rules.dice.modifiers import SPELLINGS
from rules.text.errors import Doubt, Offer, Refusal
from rules.text.phrasing import ONE_TO_TEN
from rules.text.typos import is_slip

_AMOUNT = r"(?:[0-9]*d[0-9%]\S*|[0-9]++(?!st\b|nd\b|rd\b|th\b))"
_SIGNED = re.compile(
    rf"(?:(?<!\w)[-x/]|[+*×÷]|[<>]=?|=|\bplus\b|\bminus\b) ?{_AMOUNT}", re.IGNORECASE
)
_SECOND_ROLL = re.compile(
    r"(?:, |\b(?:and|then) |(?<=[a-z]) (?=[0-9]*d[0-9]+[-+]))([0-9]*d[0-9]+)", re.I
)
_KEEP = r"(?:(?:take|pick|keep|use|choose) (?:the )?)"
_DROP = r"(?:and )?(?:drop|discard|ignore|remove|without) (?:the )?"
_HIGH, _LOW = (
    r"(?:high(?:est|er)?|best|better|top)(?![a-z])",
    r"(?:low(?:est|er)?|wors[et])(?![a-z])",
)
_PICKING = re.compile(
    rf"(?:{_KEEP}|{_DROP})(?:{_HIGH}|{_LOW})|(?:higher|lower|worst)$", re.IGNORECASE
)
_HOW_MANY = r"(?: die| one)?(?: (?=[0-9]+\b(?! times)))?"
_A_TERM = re.compile(r"d[0-9]+", re.IGNORECASE)
_PLAIN_POOL = re.compile(r"\b(?!1d)[0-9]+d[0-9]++(?!\w*[kd])", re.IGNORECASE)
_OUR_KEEP = re.compile(r"[kd][hl][0-9]*\b")
_TIMES = re.compile(r"twice\b|([0-9]+) times\b", re.IGNORECASE)
_LIKE_MODIFIER = re.compile(
    r"""[+*/×<>=!%^)\]\[] | [0-9]++(?!(st|nd|rd|th)\b) | -(?!\ [a-z]{2})
    | [a-z]{1,4}[0-9<>=]
    | ([a-z]{1,2}|under|over|at\ least|at\ most|and)\ [0-9] | and\ d[0-9]
    | twice\b | [a-z]+\ times\b
    | (keep|drop|reroll|explod|plus\b|minus\b|times\b|highest\b|lowest\b|m(in|ax)\b|x\b)""",
    re.VERBOSE | re.IGNORECASE,
)
# What people write out in words, and our spelling for it.
_SPELLED_OUT = {
    r"(?:ie|e|exploding|explodes?)(?![a-z]) ?(?=[0-9])": "!>=",
    r"(?:ie|e|exploding|explodes?)\b": "!",
    r"ir ?": "rr",
    r"(?:and )?re-?roll(?:ing)? (?:any |all )?(?:1'?s|ones|1)": "r1",
    rf"{_DROP}(?:{_LOW}|1|one){_HOW_MANY}": "dl",
    rf"{_DROP}{_HIGH}{_HOW_MANY}": "dh",
    rf"{_KEEP}?{_HIGH}{_HOW_MANY}": "kh",
    rf"{_KEEP}?{_LOW}{_HOW_MANY}": "kl",
    r"plus": "+",
    r"minus": "-",
    r"times": "x",
    r"keep (?:the )?": "kh",
    r"under": "<",
    r"over": ">",
    r"at most": "<=",
    r"at least|vs|dc": ">=",
    r"(?:and )?(?=[0-9]*d[0-9])": "; ",
}
# Other bots' operators, which must never be taken for a note.
_OPERATOR = re.compile(
    r"(?:ie|e|ir|ra|b|ul|nr|sd?|sa|sort|ex|rr|ro|mi|ma|x|xo|best|top|[kd][hl])(?![a-z'])",
    re.IGNORECASE,
)
_SCALING = re.compile(
    r"\b(?:hal(?:f(?![- ](?:orc|elf|ogre|an? |the ))|ved?)"
    r"|doubled?(?! (?:door|bladed|edged))|tripled?)\b",
    re.IGNORECASE,
)
_FACTORS = {"half": "/2", "halv": "/2", "doub": "*2", "trip": "*3"}
_RANGE = re.compile(r"([0-9]{1,4}) ?(?:-|to) ?([0-9]{1,4})(?![0-9dD*/+x-])")
_SPACED_DIE = re.compile(r"([0-9]+) d ([0-9]+)", re.IGNORECASE)
_ATTACK_ROUTINE = re.compile(
    r"[0-9]+d[0-9]+(?:[-+][0-9]+)?(?: ?/ ?[0-9]+d[0-9]+(?:[-+][0-9]+)?)+", re.IGNORECASE
)
_TARGET_FIRST = re.compile(
    r"([0-9]+)(\+| or more| or higher| or less| or under| or lower)?"
    r" (?:on|with) (?:an? )?(?=[0-9]*d[0-9%])(\S+)",
    re.IGNORECASE,
)
_SIGNED_D20 = re.compile(r"([-+])1?d20\b", re.IGNORECASE)
_ROUNDING = re.compile(r"(?:ceil|round) ?\((.+)/ ?([0-9]{1,3})\)", re.IGNORECASE)
_MEANINGFUL = ("adv", "dis", "advantage", "disadvantage")
_WORD = re.compile(r"[a-z]{3,}")


def unmarked_note(text: str, start: int, end: int) -> str:
    """Take the words between two positions as a note, or refuse them."""
    roll, note, rest = text[:start].rstrip(), text[start:end].strip(), text[end:]
    as_note = only_a_note(roll, note, rest)
    is_like_dice = _LIKE_MODIFIER.match(note) or _OPERATOR.match(note) or _may_pick(roll, note)
    if is_like_dice and not _SIGNED.match(note):
        message = f"I cannot read “{note.split()[0]}” as dice. {SPELLINGS}."
        raise Refusal(message, *_corrections(roll, note, rest), as_note)
    if own := re.match(r"(?i)(?:i )?rolled (?:an? )?[0-9]+", note):
        raise Refusal(f"“{own[0]}” counts in a check, a save or an attack. Here I roll.", as_note)
    if second := _SECOND_ROLL.search(note):
        apart = f"{roll} {note[: second.start()].strip()}; {second[1]}{note[second.end() :]}{rest}"
        raise Refusal(f"“{second[1]}” would not be rolled.", Offer(apart, "Roll it too"), as_note)
    if number := _SIGNED.search(note):
        words = f"{note[: number.start()]}{note[number.end() :]}".strip()
        moved = f"{roll} {_respelled(number[0])} {words}".strip() + rest
        counted = [Offer(moved, f"Count {number[0]}")] if moved != text else []
        raise Refusal(f"“{number[0]}” would not count where it stands.", *counted, as_note)
    if scaling := _SCALING.search(note):
        factor = _FACTORS[scaling[0].lower()[:4]]
        *earlier, last = roll.split(";")
        scaled = ";".join([*earlier, f"({last.strip()}){factor} {bracketed(note)}{rest}"])
        raise Refusal(
            f"Should “{scaling[0]}” change the total?",
            Offer(scaled, f"Count it, {factor}"),
            as_note,
        )
    for word in _WORD.findall(note.lower()):
        for meant in _MEANINGFUL:
            if is_slip(word, meant) or word == meant:
                others = re.sub(word, "", note, count=1, flags=re.IGNORECASE)
                raise Refusal(
                    f"“{word}” would be only a note. To count, “{meant}” goes beside the dice.",
                    Offer(" ".join(f"{roll} {meant} {others}{rest}".split()), meant),
                    as_note,
                )
    return note


def bracketed(note: str) -> str:
    """Mark words as a note. Square brackets do not nest, so any inside become round."""
    return f"[{note.replace('[', '(').replace(']', ')')}]"


def only_a_note(roll: str, note: str, rest: str) -> Offer:
    return Offer(f"{roll} {bracketed(note)}{rest}", "It is only a note")


def _may_pick(roll: str, note: str) -> bool:
    """Say whether a note is like "take the higher", after dice that leave a choice."""
    if not _PICKING.match(note):
        return False
    return bool(_PLAIN_POOL.search(roll)) or len(_A_TERM.findall(roll)) > 1


def _corrections(roll: str, note: str, rest: str) -> list[Offer]:
    """Offer the notation for a note that reads like some, if there is any."""
    figures = _in_figures(note)
    if times := _TIMES.match(figures):
        again = f"{times[1] or 2}x {roll}{figures[times.end() :]}{rest}"
        return [Offer(again, f"Roll it {times[0].lower()}")]
    ours = _respelled(note)
    if keep := _OUR_KEEP.match(ours):  # which belongs on the dice, and not after a "+3"
        ends = [pool.end() for pool in _PLAIN_POOL.finditer(roll)]
        if len(ends) != 1:
            return []
        moved = f"{roll[: ends[0]]}{keep[0]}{roll[ends[0] :]}{ours[keep.end() :]}{rest}"
        return [Offer(moved, "Roll that")]
    gap = "" if ours.startswith("!") else " "
    return [Offer(f"{roll}{gap}{ours}{rest}", "Roll that")] if ours != note else []


def _in_figures(words: str) -> str:
    for word, number in ONE_TO_TEN.items():
        if number > 1:  # "the lowest one" is no count
            words = re.sub(rf"(?i)\b{word}\b", str(number), words)
    return words


def _respelled(words: str) -> str:
    figures = _in_figures(words)
    for pattern, spelling in _SPELLED_OUT.items():
        if found := re.match(pattern, figures, re.IGNORECASE):
            return spelling + figures[found.end() :]
    return words


def ask_about_other_habits(text: str) -> None:
    """Ask about a line that would mean one thing here, and another in a book or to another bot."""
    if edge := _SIGNED_D20.match(text):
        rest, word = text[edge.end() :], "adv" if edge[1] == "+" else "dis"
        choices = (Offer(f"d20 {word}{rest}", f"With {word}"), Offer(f"d20{rest}", "One d20"))
        raise Refusal(f"Does “{edge[0]}” ask for two d20?", *choices)
    if (span := _RANGE.match(text)) and int(span[1]) < int(span[2]):
        low, high, rest = int(span[1]), int(span[2]), text[span.end() :]
        fitting = [f"{low}d{high // low}"] if low > 1 and high % low == 0 else []
        flat = f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
        raise Refusal(
            f"Which dice give {low} to {high}?", *(Offer(it + rest, it) for it in (*fitting, flat))
        )
    if spaced := _SPACED_DIE.match(text):
        raise Doubt(
            "Dice have no spaces.",
            Offer(f"{spaced[1]}d{spaced[2]}{text[spaced.end() :]}", "Roll that"),
        )
    if routine := _ATTACK_ROUTINE.match(text):
        first, slash, others = text.partition("/")
        raise Refusal(
            "Are those separate rolls, or a division?",
            Offer(routine[0].replace("/", ";") + text[routine.end() :], "Separate rolls"),
            Offer(f"({first}){slash}{others}", "A division"),
        )
    if target := _TARGET_FIRST.match(text):
        said = (target[2] or "").lower()
        signs = (
            [">="]
            if said in ("+", " or more", " or higher")
            else ["<="]
            if said
            else ["<=", "=", ">="]
        )
        tests = (
            Offer(f"{target[3]} {it} {target[1]}{text[target.end() :]}", f"{it} {target[1]}")
            for it in signs
        )
        raise Doubt("Which totals succeed?", *tests)
    if rounding := _ROUNDING.match(text):
        top, bottom = rounding[1], int(rounding[2])
        spare = bottom - 1 if text[0] in "cC" else bottom // 2
        spelled = Offer(f"({top}+{spare})/{bottom}{text[rounding.end() :]}", "Roll that")
        raise Doubt("Division rounds down here.", spelled)

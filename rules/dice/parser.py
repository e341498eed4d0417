"""Dice notation to a syntax tree."""

import re
from functools import lru_cache

from rules.dice.bounds import bounds
from rules.dice.modifiers import SPELLINGS, read_modifiers
from rules.dice.notes import ask_about_other_habits, only_a_note, unmarked_note
from rules.dice.tree import Chain, Comparison, Dice, Keep, Modifiers, Node, Statement, build
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import clipped
from rules.text.tidying import tidy

_FLAGS = re.IGNORECASE | re.ASCII
_REPEAT = re.compile(
    r" ?([0-9]+)(?: ?[x×] ?(?=[^;#]*d[0-9%f])|#(?=[0-9(d])| (?=\(*[0-9]+d[0-9%f]))", _FLAGS
)
_CHANCE = re.compile(r" ?([0-9]+)[ -]?in[ -]?([0-9]+)", _FLAGS)
_ATOM = re.compile(
    r" ?(?:([0-9]*)(?:d|[wk](?=[0-9])|(?=percentile))([0-9]+|%|f(?![a-z]{3})|percentile(?: dice)?)"
    r"|([0-9]+)|(min|max|floor) ?\(|([-+(]))",
    _FLAGS,
)
_OPERATOR = re.compile(
    r" ?([+*×÷]|-(?! [a-z]{2}(?![nx] ?\())|//?|x(?= ?(?:[0-9(]|d[0-9%])))", _FLAGS
)
_COMPARISON = re.compile(r" ?([<>]=?|==?|[≤≥])")
_LABEL = re.compile(r" ?\[[^\]]*\]")
_EDGE = re.compile(r" ?(?:with )?(adv|dis|disadv|advantage|disadvantage)\b", _FLAGS)
_THOUSANDS = re.compile(r"(?:,[0-9]{3})+(?![0-9dD])")
_LOOSE_COUNT = re.compile(r" d(?:[0-9]|%)", _FLAGS)
_TRIGGER_ONLY = re.compile(r"[!p<>=0-9]*$|[<>=]")
_DIGIT_DICE = ("66", "666")
_UNIT = re.compile(r"(?:[cseg]p|pp|xp|hp|ft|lbs?)\b|'", _FLAGS)
_SPELLED = {"x": "*", "X": "*", "×": "*", "//": "/", "÷": "/", "==": "=", "≤": "<=", "≥": ">="}
_SHOWN = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}


@lru_cache(maxsize=256)  # the longest line's tree takes 80 kB
def parse_dice(text: str) -> tuple[Statement, ...]:
    """Read a line of dice notation, or refuse it."""
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(f"A line can have {limits.LINE_LENGTH:,} characters.")
    parser = _Parser(tidy(text))
    if text[1:2] != "d" or text[0] in "+-" or "/" in text:  # most rolls need no look
        ask_about_other_habits(parser.text)
    statements = [parser.statement()]
    while parser.at < parser.end and parser.next_statement():
        statements.append(parser.statement())
    results = thrown = 0
    for statement in statements:
        results += statement.repeats
        for term in statement.terms:
            thrown += statement.repeats * term.number
    if results > limits.REPEATS:
        raise Refusal(f"One command can make {limits.REPEATS} rolls, and this makes {results:,}.")
    if thrown > limits.DICE_THROWN:
        raise Refusal(f"One command can throw {limits.DICE_THROWN:,} dice, not {thrown:,}.")
    return tuple(statements)


def parse_single(text: str, with_note: bool = False) -> Statement:
    """Read notation that must give one plain total, such as a trap's damage."""
    first, *others = parse_dice(text)
    if others or first.repeats > 1 or first.comparison or (first.note and not with_note):
        raise Refusal(f"“{clipped(text, 40)}” must be one plain roll, such as 2d6+1.")
    return first


def without_labels(notation: str) -> str:
    """Take the [labels] out of some notation."""
    return _LABEL.sub("", notation)


class _Parser:
    """A recursive descent that also writes out the text between the dice terms."""

    __slots__ = ("at", "between", "edge", "end", "is_under", "terms", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.at, self.end = 0, len(text)

    def statement(self) -> Statement:
        repeats = 1
        if repeat := _REPEAT.match(self.text, self.at):
            repeats = _number(repeat[1], limits.REPEATS, "The number of repeats", least=1)
            self.at = repeat.end()
        start = self.at
        self.edge: Keep | None = None
        self.is_under = False
        node, comparison = self._test()
        if self.edge:
            if comparison and comparison.sign in ("<", "<="):
                # When rolling under, the better of two dice is the lower.
                self.is_under = True
            # Read it again, now knowing that its d20 is really two.
            if [term[1:] for term in self.terms if term.sides == 20] != [(1, 20, False, None)]:
                plain = _EDGE.sub("", self.text)
                raise Refusal(
                    "adv and dis need exactly one plain d20. For others, write 2d6kh1.",
                    Offer(f"2x {plain}", "Roll it twice"),
                    Offer(plain, "Leave it out"),
                )
            self.at = start
            node, comparison = self._test()
        between, terms = self.between, self.terms
        text = between[0]
        for place, term in enumerate(terms, 1):
            text += term.text + between[place]
        note = self._note() if self.at < self.end else ""
        return build(
            Statement, (node, comparison, repeats, note, tuple(terms), tuple(between), text)
        )

    def next_statement(self) -> bool:
        self.at += 1
        return bool(self.text[self.at :].strip(" ;"))

    def _test(self) -> tuple[Node, Comparison | None]:
        self.terms: list[Dice] = []
        self.between = [""]
        if chance := _CHANCE.match(self.text, self.at):
            sides = _number(chance[2], limits.SIDES, "A die's sides", least=1)
            faces = _number(chance[1], sides, f"A chance in {sides}")
            self.at = chance.end()
            die = Dice(f"1d{sides}", 1, sides)
            self.terms, self.between = [die], ["", f" <= {faces}"]
            return die, Comparison("<=", faces)
        node = self._expression(0)
        test = self.at < self.end and _COMPARISON.match(self.text, self.at)
        if not test:
            return node, None
        self.at = test.end()
        sign = _SPELLED.get(test[1], test[1])
        self.between[-1] += f" {sign} "
        return node, Comparison(sign, self._expression(0))

    def _expression(self, depth: int) -> Node:
        summands: list[tuple[str, Node]] = []
        sign, first = "+", self._atom(depth)
        factors: list[tuple[str, Node]] = []
        while self.at < self.end and (found := _OPERATOR.match(self.text, self.at)):
            self.at = found.end()
            operator = _SPELLED.get(found[1], found[1])
            self.between[-1] += _SHOWN[operator]
            operand = self._atom(depth)
            if operator in "+-":
                summands.append((sign, Chain(first, tuple(factors)) if factors else first))
                sign, first, factors = operator, operand, []
                continue
            if operator == "/":
                low, high = bounds(operand)
                if low <= 0 <= high:
                    raise Refusal("That could divide by zero. max(1, …) keeps a divisor above it.")
            factors.append((operator, operand))
        last = Chain(first, tuple(factors)) if factors else first
        return build(Chain, (summands[0][1], (*summands[1:], (sign, last)))) if summands else last

    def _atom(self, depth: int) -> Node:
        if depth > limits.NESTING:
            raise Refusal(f"Brackets and signs can nest {limits.NESTING} deep.")
        found = _ATOM.match(self.text, self.at)
        if not found:
            raise self._expected("dice or a number, such as 3d6+2")
        self.at = found.end()
        number, sides, constant, function, mark = found.groups()
        node: Node
        if sides in _DIGIT_DICE:
            node = self._digit_dice(number, sides)
        elif sides:
            node = self._dice(number, sides)
        elif constant:
            if self.text[self.at : self.at + 1] not in "+-*)":
                constant = self._whole_number(constant, depth)
            self.between[-1] += constant
            node = _number(constant, limits.NUMBER, "A number")
        elif function or mark == "(":  # division rounds down already, so floor() is a bracket
            node = self._bracket((function or "").lower().replace("floor", ""), depth + 1)
        else:
            self.between[-1] += "−" if mark == "-" else ""
            return Chain(0, ((mark, self._atom(depth + 1)),))
        if self.at < self.end and self.text[self.at] not in "+-*)":
            self._trimmings()
        return node

    def _trimmings(self) -> None:
        if label := _LABEL.match(self.text, self.at):
            self.between[-1] += " " + label[0].lstrip()
            self.at = label.end()
        if edge := _EDGE.match(self.text, self.at):
            keep = Keep(1, highest=edge[1][0] in "aA", drop=False)
            if self.edge not in (None, keep):
                raise Refusal("adv and dis contradict each other. Leave both out to roll one d20.")
            self.edge, self.at = keep, edge.end()
            if _LABEL.match(self.text, self.at):
                self._trimmings()

    def _whole_number(self, digits: str, depth: int) -> str:
        """Take in any thousands, and refuse a count that has come loose from its die."""
        if not depth and (thousands := _THOUSANDS.match(self.text, self.at)):
            digits, self.at = digits + thousands[0].replace(",", ""), thousands.end()
        if _LOOSE_COUNT.match(self.text, self.at):
            before, after = self.text[: self.at], self.text[self.at + 1 :]
            raise Refusal(
                f"“{clipped(digits, 12)} {after.split()[0]}” could be one total or separate rolls.",
                Offer(before + after, "One total"),
                Offer(f"{before}x {after}", "Separate rolls"),
            )
        return digits

    def _dice(self, digits: str, kind: str) -> Dice:
        number = _number(digits, limits.DICE_IN_TERM, "The dice in a term", 1) if digits else 1
        if kind in "fF":
            dice = Dice(f"{number}dF", number, 3, fudge=True)
        else:
            sides = (
                100
                if kind[0] in "%pP" or kind == "00"
                else _number(kind, limits.SIDES, "A die's sides", least=1)
            )
            dice = build(Dice, (f"{number}d{sides}", number, sides, False, None))
        if self.text[self.at : self.at + 1] not in "+-":
            dice, self.at = read_modifiers(self.text, self.at, dice)
        if self.edge and dice.text == "1d20":
            keep = self.edge._replace(highest=self.edge.highest != self.is_under)
            dice = Dice(
                "2d20kh1" if keep.highest else "2d20kl1", 2, 20, modifiers=Modifiers(keep=keep)
            )
        self.terms.append(dice)
        self.between.append("")
        return dice

    def _digit_dice(self, digits: str, kind: str) -> Node:
        """Read d66 as tables do: one d6 for the tens, and one for the units."""
        if digits not in ("", "1"):
            before, after = self.text[: self.at - len(digits + kind) - 1], self.text[self.at :]
            apart = Offer(f"{before}{digits}x d{kind}{after}", "Separate rolls")
            raise Refusal(f"d{kind} is read digit by digit, so several are not added up.", apart)
        die, places = Dice("1d6", 1, 6), [10**power for power in range(len(kind) - 1, 0, -1)]
        self.between[-1] += "("
        self.terms += [die] * len(kind)
        self.between += [*(f" × {place} + " for place in places), ")"]
        first, *others = (Chain(die, (("*", place),)) for place in places)
        return Chain(first, tuple(("+", node) for node in (*others, die)))

    def _bracket(self, function: str, depth: int) -> Node:
        self.between[-1] += f"{function}("
        first = self._expression(depth)
        rest = []
        while function and self._skip(","):
            self.between[-1] += ", "
            rest.append((function, self._expression(depth)))
        if function and not rest:
            raise self._expected(f"a comma, as in {function}(1, d6-1)")
        if not self._skip(")"):
            raise self._expected("a closing bracket")
        self.between[-1] += ")"
        return Chain(first, tuple(rest)) if rest else first

    def _skip(self, mark: str) -> bool:
        at = self.at + self.text.startswith(" ", self.at)
        if found := self.text.startswith(mark, at):
            self.at = at + 1
        return found

    def _note(self) -> str:
        text, start = self.text, self.at
        rest = text[start:].lstrip()
        if rest[0] in "#!":
            if rest[0] == "!" and _TRIGGER_ONLY.match(rest[1:]):
                raise Refusal("To explode, ! must touch its dice, as in 3d6!.")
            self.at = len(text)
            return rest[1:].strip()
        words, _, marked = rest.partition("#")
        if ";" in words:
            words, marked = words.partition(";")[0], ""
            self.at = len(text) - len(rest) + len(words)
        else:
            self.at = len(text)
        if not words.strip(" .,"):
            return marked.strip()
        if _UNIT.match(text, start):  # as in 2d6 x 10gp
            return f"{words.strip()} {marked.strip()}".strip()
        if text[start] not in " ,:":
            unmarked_note(
                f"{text[:start]} {text[start:]}", start, len(text) - len(rest) + len(words) + 1
            )
            as_note = only_a_note(text[:start], words.strip(), text[start + len(words) :])
            raise Refusal(
                f"I cannot read “{clipped(words.split()[0], 20)}” as dice. {SPELLINGS}.", as_note
            )
        if text[start] != " ":
            text = f"{text[:start]} {text[start + 1 :]}"
        note = unmarked_note(text, start, len(text) - len(rest) + len(words))
        return f"{note} {marked.strip()}".strip()

    def _expected(self, what: str) -> Refusal:
        rest = self.text[self.at :].strip()
        where = f"at “{clipped(rest, 20)}”" if rest else "at the end"
        return Refusal(f"I expected {what} {where}.")


def _number(digits: str, most: int, what: str, least: int = 0) -> int:
    number = int(digits)
    if not least <= number <= most:
        raise Refusal(f"{what} must be from {least} to {most:,}, not {clipped(digits, 12)}.")
    return number

"""What is wrong with a house-rule file, and where."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rules.text.errors import Refusal
from rules.text.phrasing import clipped

Path: TypeAlias = tuple[str, ...]
_MOST_SHOWN, _LONGEST = 10, 350


class Problem(NamedTuple):
    """One fault. The line is 0 until it has been looked up."""

    path: Path
    message: str
    line: int = 0

    def __str__(self) -> str:
        places = [f"Line {self.line}" if self.line else "", clipped(".".join(self.path), 100)]
        where = ", ".join(filter(None, places))
        return f"{where}: {self.message}" if where else self.message


class BadRules(Refusal):
    """A file that changes nothing, because of these problems."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = [
            problem._replace(message=clipped(problem.message, _LONGEST))  # it may quote the file
            for problem in sorted(problems, key=lambda problem: problem.line)
        ]
        lines = [clipped(str(problem), _LONGEST) for problem in self.problems[:_MOST_SHOWN]]
        if len(problems) > _MOST_SHOWN:
            lines.append(f"… and {len(problems) - _MOST_SHOWN:,} more.")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type["BadRules"], tuple[list[Problem]]]:
        return BadRules, (self.problems,)

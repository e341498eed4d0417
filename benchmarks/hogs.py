"""The inputs that take the most memory, within the limits. Each names a word of its last answer."""

from benchmarks.support import own_word
from benchmarks.worst_cases import CROWD, LARGE, Step, game, rules


def aliases(row, rows, tables):
    lines = (f"  {own_word(at)}: *a\n" for at in range(tables))
    return f"tables:\n  aa: &a [{','.join([row] * rows)}]\n{''.join(lines)}"


def longest_table(name, row):
    rows = 260_000 // len(f"{row},".encode())
    return f"tables:\n  {name}:\n    public: yes\n    entries: [{f'{row},' * rows}]\n"


def upload(command, name, first, row, rows):
    return Step(command, name, first + "".join(row.format(own_word(at), at) for at in range(rows)))


def layered(*rows):
    """Give a server the longest table, and one of its games another, which is then replaced."""
    own = [rules(longest_table("crypt", row)) for row in rows]
    return [rules(longest_table("moor", rows[0])), *game("north"), *own]


CHECK = Step("check", "dex 12")
HOGS = {
    "120,000 empty rows, a long name": (
        [rules(f"tables:\n  ? {'n' * 15_000}\n  : [{'~,' * 120_000}]")],
        "80 characters",
    ),
    "120,000 empty rows": ([rules(f"tables:\n  {'n' * 999}: [{'~,' * 120_000}]")], "needs a value"),
    "500 aliases of 500 []": ([rules(aliases("[]", 500, 500))], "aliases expanded"),
    "250 aliases of 500 ~": ([rules(aliases("~", 500, 250))], "needs a value"),
    "250 aliases of 500 rows": ([rules(aliases("a", 500, 250)), CHECK], "needed"),
    "18,000 unknown keys": (
        [upload("rules import", "r.yaml", f"tasks:\n {'n' * 999}:\n", "  k{1}: a\n", 18_000)],
        "Unknown key",
    ),
    "115,000 rows, replaced": ([rules(LARGE), rules(LARGE.replace("a,", "b,")), CHECK], "needed"),
    "two layers of 130,000 rows": (
        [*layered("a", "b"), Step("rules show"), Step("rules set", "own_dice no"), CHECK],
        "needed",
    ),
    "two layers of 86,000 Greek rows": (
        [*layered("λ", "μ"), Step("rules show"), Step("rules set", "own_dice no"), CHECK],
        "needed",
    ),
    "130,000 lines of Markdown": ([upload("rules import", "t.md", "", "a\n", 130_000)], "256 KiB"),
    "65,000 rows of CSV": ([upload("rules import", "t.csv", "", "a,b\n", 65_000)], "256 KiB"),
    "a party's 130 kB heading": (
        [upload("char import", "p.csv", f"name,{'h' * 130_000}\n", "{0},x{1}\n", 1_000)],
        "notes can have",
    ),
    "a party's 60,000 columns": (
        [Step("char import", "p.csv", f"name{',h' * 60_000}\nJoe{',x' * 60_000}")],
        "Imported",
    ),
    "9,000 characters, exported": ([*CROWD, Step("char export")], "1,000 characters"),
    "odds, nested 15 deep": ([Step("odds", f"{'d149000-(' * 15}d149000{')' * 15}")], "verage"),
    "odds of huge exploding dice": ([Step("odds", "d140000!"), Step("odds", "d90000!")], "verage"),
}

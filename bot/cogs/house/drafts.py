"""Drafting a change to a game's file. Its GMs may change all of it, and a manager what is open.

A large file takes a second to read, so nothing here touches the database, and all can be a job.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.cogs.house import view
from bot.core.reply import File
from bot.core.rulebook import rules_in
from rules.game.house_rules import HouseRules
from rules.house.document import Plain, read_document
from rules.house.doubts import doubts
from rules.house.editing import with_entries, with_setting, written_out
from rules.house.files import RuleFiles
from rules.house.layers import House
from rules.house.problems import BadRules, Path
from rules.house.secrecy import only_for_gms, open_part, secrets_in, without_secrets
from rules.house.setting_line import read_setting
from rules.text.errors import Refusal

_NO_OVERRIDES = "# This game's own house rules. Add only what differs from the defaults.\n"


class Draft(NamedTuple):
    """A game's new file, and all that is to be said of it."""

    text: str
    told: str  # to whoever changed it
    notice: str  # to the table, if it may know of any change
    questions: tuple[str, ...] = ()  # to be confirmed first
    files: tuple[File, ...] = ()
    notes: tuple[str, ...] = ()


class Editor(NamedTuple):
    """Someone who edits a game's rules, and those rules as they stand."""

    files: RuleFiles
    is_gm: bool
    game_has_gm: bool

    def may_write_secrets(self) -> bool:
        """Let in the GMs, and a manager who sets up a game that has neither a GM nor a secret."""
        return self.is_gm or not (self.game_has_gm or _secrets_of(self.files.own))

    def rules(self) -> HouseRules:
        return self.parsed(self.files.own).rules

    def parsed(self, text: str) -> House:
        """Lay a file over the layers below this game's. A manager is told no secret's fault."""
        try:
            return self.files.with_own(text).house()
        except BadRules as bad:
            if self.may_write_secrets():
                raise
            raise BadRules(without_secrets(bad.problems)) from None

    def draft(self, heading: str, text: str, *questions: str) -> Draft:
        """Check a new file, and describe what it would change."""
        after, before = self.parsed(text).rules, rules_in(self.files).rules
        asked = (*questions, *doubts(text, before, after)) if self.may_write_secrets() else ()
        return self.described(heading, text, after)._replace(questions=asked)

    def described(self, heading: str, text: str, after: HouseRules | None) -> Draft:
        before = rules_in(self.files).rules
        told = view.change(heading, before, after, for_gm=self.may_write_secrets())
        if not view.differ_openly(before, after):
            return Draft(text, told, "")
        return Draft(
            text, told, view.change("The house rules have changed", before, after, for_gm=False)
        )

    def keeping_secrets(self, text: str) -> str:
        """Give the file to store. A manager's holds no secret of its own, and keeps the GM's."""
        if self.may_write_secrets():
            return text
        for path in _secrets_of(text):
            raise only_for_gms(path)
        return with_entries(text, _secrets_of(self.files.own))

    def own_file(self, name: str) -> File:
        """Give the game's file as this person may see it. Its comments too are the GM's."""
        text = self.files.own
        if not self.is_gm:
            text = written_out(open_part(read_document(text).plain()))
        return File(name, (text or _NO_OVERRIDES).encode())


def _secrets_of(text: str) -> dict[Path, Plain]:
    return dict(secrets_in(read_document(text).plain()))


@contextmanager
def without_line_numbers() -> Iterator[None]:
    """Leave the lines out of any faults, where the caller wrote no YAML."""
    try:
        yield
    except BadRules as bad:
        raise BadRules([problem._replace(line=0) for problem in bad.problems]) from None


def setting(editor: Editor, words: str) -> Draft:
    is_valid = rules_in(editor.files).rules is not None
    house, is_trusted = (
        editor.parsed(editor.files.own if is_valid else ""),
        editor.may_write_secrets(),
    )
    path, value = read_setting(view.with_its_key(words), house, only_open=not is_trusted)
    if not is_trusted and any(secrets_in(value, path)):
        raise only_for_gms(path)
    with without_line_numbers():
        return editor.draft(
            "House rule set", with_setting(editor.files.own, path, value, house.below)
        )


def replacement(editor: Editor, text: str) -> Draft:
    return editor.draft("House rules imported", editor.keeping_secrets(text))


def reset(editor: Editor) -> Draft:
    with without_line_numbers():
        return editor.draft("House rules reset", editor.keeping_secrets(""))


def undoing(editor: Editor, earlier: str) -> Draft:
    """Go back to an earlier file, valid or not. The undone one is attached, to keep."""
    if not editor.is_gm and _secrets_of(editor.files.own) != _secrets_of(earlier):
        raise Refusal("Only this game's GM can undo the last change.")
    restored = rules_in(editor.files.with_own(earlier)).rules
    draft = editor.described("Last change undone", earlier, restored)
    return draft._replace(files=(editor.own_file("undone.yaml"),))

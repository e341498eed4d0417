"""A table in the terminal: typed lines in, addressed messages out."""

import re
from dataclasses import replace
from pathlib import Path, PurePath
from uuid import uuid4

from bot.cogs import load_features
from bot.core.declarations import COMMANDS
from bot.core.engine import Engine
from bot.core.markup import code, lines
from bot.core.refusals import failure
from bot.core.reply import CALLER, Caller, Field, Form, GMs, Message, Player, Reply, Table, say
from bot.core.request import Person, Place, Request
from bot.core.uploads import with_upload
from bot.storage import games, housekeeping, servers
from bot.terminal.answers import Answer, Said
from bot.terminal.runner import DirectRunner
from bot.terminal.screen import Posted, Screen
from rules.text import limits
from rules.text.errors import Refusal
from rules.text.phrasing import clipped, did_you_mean, listed
from rules.text.tidying import fold, tidy, visible
from rules.words.completion import completions

PLACE = Place("play", "table")
_HOST = Person("gm", "gm", manager=True)
_MENTION = re.compile(r"(?<![\w<])@([\w-]{1,32})")
_COMMAND = re.compile(r"/?\s*(\S*)\s*(\S*)\s*(.*)", re.DOTALL)


class Session:
    """One run of `rollunder play`."""

    def __init__(self, engine: Engine, folder: Path) -> None:
        load_features()
        self.person = _HOST
        self._engine, self._runner, self._folder = engine, DirectRunner(engine), folder
        self._screen = Screen(folder / "play-buttons.json")
        self._names: dict[str, str] = {}
        self._pressed: Posted | None = None
        with engine.database.writing() as db:
            games.add_gm(db, servers.lock(db, "play").default_game, _HOST.id)

    def close(self) -> None:
        """Keep the buttons for the next run, and sweep away what has been deleted."""
        self._screen.save()
        more = True
        while more:
            with self._engine.database.writing() as db:
                more = housekeeping.sweep(db, self._engine.now())

    def type(self, line: str) -> Answer:
        self._pressed = None
        try:
            replies = self._replies(visible(line).strip())
        except Exception as error:
            replies = [failure(error, "a typed line")]
        messages = (message for reply in replies for message in reply.messages)
        said = [self._post(message) for message in messages if _reaches_anyone(message)]
        result = replies[-1].result or replies[0].result
        return Answer(all(reply.ok for reply in replies), said, result)

    def suggest(self, line: str) -> list[str]:
        name, words = _split(line)
        if line.lower().startswith("/press "):
            labels = (button.label for _, button in self._screen.visible(self.person.id))
            return [f"/press {it}" for it in completions(line[7:], dict.fromkeys(labels))]
        if name in COMMANDS and len(line.lstrip("/")) > len(name):
            if line.endswith(" "):
                words += " "  # the last word is finished, so suggest the next
            return [f"/{name} {it}" for it in self._runner.suggest(self._request(name, words))]
        begun = line.lstrip("/").lower()
        return [f"/{it}" for it in (*COMMANDS, "as", "press") if it.startswith(begun)]

    def _request(self, action: str, words: str) -> Request:
        return Request(uuid4().hex[:16], self.person, PLACE, action, words)

    def _replies(self, line: str) -> list[Reply]:
        name, words = _split(line)
        if name == "as":
            return [self._become(tidy(words).lstrip("@"))]
        if name == "press":
            return self._press(words)
        if name not in COMMANDS:
            verbs = [f"/{it}" for it in COMMANDS if it.startswith(f"{name} ")]
            if verbs:
                hint = f"Use {listed(verbs, 'or')}."
            else:
                hint = did_you_mean(f"/{name}", ("/" + it for it in COMMANDS))
            raise Refusal(f"There is no command “{clipped(line, 30)}”. {hint} /help explains them.")
        command = COMMANDS[name]
        if words and not command.takes:
            raise Refusal(
                f"/{name} takes no words, so I have done nothing with “{clipped(words, 30)}”."
            )
        if command.option == "file":
            file_name = PurePath(words.strip("\"' ")).name
            return self._runner.run(with_upload(self._request(name, ""), file_name, _read(words)))
        return self._runner.run(self._request(name, _MENTION.sub(_mention, words)))

    def _become(self, name: str) -> Reply:
        if not re.fullmatch(r"[\w' -]{1,32}", name) or fold(name) == "table":
            raise Refusal("Give a name of up to 32 letters, other than “table”: /as Pete")
        person = re.sub(r"[' ]", "-", name.casefold())
        self.person = _HOST if person == _HOST.id else Person(person, name)
        self._names[person] = self.person.name
        return say(CALLER, f"You are now {code(self.person.name)}.")

    def _press(self, words: str) -> list[Reply]:
        self._pressed, button = self._screen.find(self.person.id, words)
        replies = self._runner.run(self._request(button.action, button.argument))
        if not (form := replies[0].form):
            return replies
        return self._fill(form, button.label, words[len(button.label) :].strip())

    def _fill(self, form: Form, label: str, typed: str) -> list[Reply]:
        """Submit the answers that follow a button's label, or show how to give them."""
        if not typed:
            pattern = "; ".join(f"<{' | '.join(it.choices) or it.label}>" for it in form.fields)
            return [say(CALLER, lines(f"**{form.title}**", code(f"/press {label} {pattern}")))]
        answers = typed.split(";", len(form.fields) - 1)
        answers += [field.value for field in form.fields[len(answers) :]]
        request = self._request(form.submit.action, form.submit.argument)
        return self._runner.run(replace(request, answers=tuple(map(_answer, form.fields, answers))))

    def _post(self, message: Message) -> Said:
        buttons = tuple(message.buttons)
        match message.to:
            case Table():
                posted = Posted("table", (), buttons)
            case Caller():
                posted = Posted(self.person.name, (self.person.id,), buttons)
            case Player(person):
                posted = Posted(self._names.get(person, person), (person,), buttons)
            case GMs(ids=ids):
                posted = Posted("gm", ids, buttons)
        if message.replaces and self._pressed:
            self._pressed.buttons = buttons
        else:
            self._screen.post(posted)
        folder = self._folder / "play-files" / uuid4().hex[:8]
        for file in message.files:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / file.name).write_bytes(file.content)
        return Said(posted.to, message, tuple(folder / file.name for file in message.files))


def _reaches_anyone(message: Message) -> bool:
    return not isinstance(message.to, GMs) or bool(message.to.ids)


def _answer(field: Field, typed: str) -> str:
    if not field.choices:
        return typed
    for choice in field.choices:
        if fold(choice) == fold(typed):
            return choice
    raise Refusal(f"For “{field.label}”, choose {listed(field.choices, 'or')}.")


def _mention(typed: re.Match[str]) -> str:
    return typed[0] if typed[1] in ("everyone", "here") else f"<@{typed[1].casefold()}>"


def _split(line: str) -> tuple[str, str]:
    """Split a line into its command, of one word or two, and its words."""
    found = _COMMAND.fullmatch(line)
    assert found
    if (long := f"{found[1]} {found[2]}".lower()) in COMMANDS:
        return long, found[3].strip()
    return found[1].lower(), line[found.start(2) :].strip()


def _read(path: str) -> bytes:
    try:
        with Path(path.strip("\"'")).expanduser().open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except (OSError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"I cannot read the file “{clipped(path, 80)}”: {reason}.") from None

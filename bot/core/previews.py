"""Showing a line that was not read whole, in private, with Do it and Edit."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.core import meanings, prompts
from bot.core.context import Context
from bot.core.declarations import COMMANDS, button
from bot.core.markup import code, lines, small, typed
from bot.core.meanings import Preview
from bot.core.questions import Trials
from bot.core.refusals import refused
from bot.core.reply import CALLER, Button, Field, Form, Message, Reply
from bot.core.scope import with_players_mentioned
from bot.storage.records import Prompt
from rules.text import limits
from rules.text.errors import Offer, Refusal
from rules.text.phrasing import clipped
from rules.text.tidying import tidy, visible

_MOST_SHOWN = 4


def shown(context: Context, preview: Preview, command: str) -> Reply:
    """Word a preview, with only the readings that would work."""
    offers = [replace(it, command=it.command or command) for it in preview.offers]
    trials = Trials(context)
    obstacles = [trials.obstacle_to(it) for it in offers]
    working = [it for it, obstacle in zip(offers, obstacles, strict=True) if not obstacle]
    if obstacles[0] and not working:
        return refused(Refusal(obstacles[0].message), command, edit_buttons(context))
    working = working[:_MOST_SHOWN]
    choices = tuple((it.command, it.line) for it in working)
    card = prompts.store(context, Prompt(context.person.id, choices), prompts.CONFIRM_WITHIN)
    first, *others = working
    buttons = [do_it.button("Do it", card, 0, _digest(context, first.command, first.line))]
    rows = []
    for place, other in enumerate(others, 1):
        label = _difference(first.line, other.line, [it.label for it in buttons])
        press = do_it.button(label, card, place, _digest(context, other.command, other.line))
        buttons.append(replace(press, style="secondary"))
        rows += [f"Or **{typed(label)}**: {other.label}"] if other.label != first.label else []
    unused = f"I did not use “{typed(clipped(preview.unused, 200))}”." if preview.unused else ""
    text = lines(
        f"👀 {first.label}",
        unused or preview.message,
        *rows,
        small(code(f"/{first.command} {first.line}")),
    )
    return Reply(
        (Message(CALLER, text, "warning", (*buttons, edit.button("Edit", card))),), ok=False
    )


def _difference(likeliest: str, other: str, taken: Sequence[str]) -> str:
    """Label a reading's button with the words that set it apart."""
    (ours, _, our_label), (theirs, _, label) = (it.partition("# ") for it in (likeliest, other))
    words, own = (re.findall(r'[^\s,"{}]+', it) for it in (ours, theirs))
    gained, lost = [it for it in own if it not in words], [it for it in words if it not in own]
    if "{" in theirs and "{" not in ours:
        text = "Keep the words"
    elif gained or lost:
        text = clipped(" ".join(gained or ["Without", *lost]), 38)
    else:
        text = "Keep the words" if label != our_label else "The other way"
    text = text[0].upper() + text[1:]
    return f"{text} {len(taken)}" if text in taken else text


def _digest(context: Context, command: str, line: str) -> int:
    """Sum up what a line would do now, so that a late press cannot do something else."""
    declared = COMMANDS[command].meanings
    try:
        return zlib.crc32(meanings.describe(context, declared, line).encode()) if declared else 0
    except Refusal:
        return 0


@button("do it", who=prompts.whoever_was_asked, style="primary", did="confirmed a line")
def do_it(context: Context, card: str, place: int, digest: int) -> Reply:
    command, line = prompts.load(context, card).choices[place]
    if _digest(context, command, line) != digest:
        now = meanings.describe(context, COMMANDS[command].meanings, line)
        changed = Preview("", Offer(line, now, command))
        changed.message = "The game has moved on since I showed you that."
        raise changed
    return prompts.choose.handler(context, card, place)


def edit_buttons(context: Context) -> list[Button]:
    """Give the button that opens a refused line in a form, if the caller may use its command."""
    request = context.request
    command = COMMANDS.get(request.action)
    if not (command and command.option == "words" and 0 < len(request.words) <= limits.LINE_LENGTH):
        return []
    try:
        command.who(context)
    except Refusal:
        return []
    prompt = Prompt(context.person.id, ((command.name, visible(request.words)),))
    return [edit.button("Edit", prompts.store(context, prompt, prompts.CONFIRM_WITHIN))]


@button("edit line", who=prompts.whoever_was_asked, opens_form=True)
def edit(context: Context, card: str) -> Reply:
    command, line = prompts.load(context, card).choices[0]
    field = Field(f"/{command}", line[: limits.LINE_LENGTH], limits.LINE_LENGTH)
    return Reply(form=Form("Edit the line", edited.button("Send", card), (field,)))


@button("edited line", who=prompts.whoever_was_asked)
def edited(context: Context, card: str) -> Reply:
    """Read the form's line as if it had been typed."""
    command = prompts.load(context, card).choices[0][0]
    words = limits.short_line(tidy(context.request.answers[0])).removeprefix(f"/{command} ")
    return prompts.run_once(context, card, command, with_players_mentioned(context, words))

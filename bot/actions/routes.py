"""Which action answers each command, button and form."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from bot.cogs.characters import commands as characters
from bot.cogs.characters import files as party
from bot.cogs.checks import calls as calls
from bot.cogs.checks import commands as checks
from bot.cogs.checks import contests as contests
from bot.cogs.dice import commands as rolls
from bot.cogs.dungeon import clock as clock
from bot.cogs.dungeon import initiative as initiative
from bot.cogs.dungeon import tables as tables
from bot.cogs.games import commands as games
from bot.cogs.games import gms as gms
from bot.cogs.help import commands as help
from bot.cogs.house import commands as house
from bot.cogs.locks import attempts as finesse
from bot.cogs.locks import preparing as things
from bot.cogs.log import commands as history
from bot.cogs.log import privacy as privacy
from bot.cogs.odds import commands as odds
from bot.cogs.secrets import inbox as settling
from bot.cogs.secrets import whispers as whispers
from bot.core.context import Context
from bot.core.markup import code
from bot.core.reply import CALLER, Message, Reply
from bot.core.request import Request
from bot.storage import cards
from bot.storage.records import Prompt
from rules.text.errors import Refusal, inside_line

Action: TypeAlias = Callable[[Context, Request], Reply]


def _take_prompt(context: Context, card: str) -> Prompt:
    prompt = cards.find(context.db, card, context.game_if_any, Prompt, context.now)
    if not prompt:
        raise Refusal("That button has been used, or is too old. Type the command again.")
    if not prompt.reusable:
        if prompt.player != context.person.id:
            raise Refusal("That button is someone else's.")
        cards.delete(context.db, card, Prompt)
    return prompt


def _choose(context: Context, request: Request) -> Reply:
    """Run the line behind a button, as if it had been typed."""
    card, _, place = request.words.rpartition(":")
    prompt = _take_prompt(context, card)
    command, words = prompt.choices[int(place)]
    chosen = replace(
        request, action=command, words=words, upload=prompt.upload, confirmed=prompt.confirms
    )
    with inside_line(command=command):
        reply = COMMAND_ACTIONS[command](context, chosen)
    if prompt.reusable:
        return reply
    used = Message(
        CALLER, "Confirmed." if prompt.confirms else code(f"/{command} {words}"), replaces=True
    )
    return replace(reply, messages=(used, *reply.messages))


def _cancel(context: Context, request: Request) -> Reply:
    _take_prompt(context, request.words)
    return Reply((Message(CALLER, "Cancelled. Nothing has changed.", replaces=True),))


COMMAND_ACTIONS: dict[str, Action] = {
    "check": checks.check,
    "save": checks.save,
    "contest": contests.contest,
    "pick": finesse.pick,
    "disarm": finesse.disarm,
    "attempt": finesse.attempt,
    "fail": finesse.fail,
    "char new": characters.new,
    "char roll": characters.roll,
    "char set": characters.set_,
    "char show": characters.show,
    "char list": characters.list_,
    "char use": characters.use,
    "char levelup": characters.level_up,
    "char delete": characters.delete,
    "char import": party.import_,
    "char export": party.export,
    "roll": rolls.roll,
    "damage": rolls.damage,
    "macro save": rolls.save_macro,
    "macro list": rolls.list_macros,
    "macro delete": rolls.delete_macro,
    "odds": odds.odds,
    "log show": history.show,
    "log export": history.export,
    "luck": history.luck,
    "privacy export": privacy.export,
    "privacy erase": privacy.erase,
    "help": help.help_,
    "gm claim": gms.claim,
    "gm add": gms.add,
    "gm remove": gms.remove,
    "gm role": gms.role,
    "gm channel": gms.channel,
    "gm inbox": settling.inbox,
    "call": calls.call,
    "whisper": whispers.whisper,
    **{f"{kind} add": things.add for kind in ("lock", "trap")},
    **{f"{kind} set": things.set_ for kind in ("lock", "trap")},
    **{f"{kind} list": things.list_ for kind in ("lock", "trap")},
    **{f"{kind} remove": things.remove for kind in ("lock", "trap")},
    "turn next": clock.next_,
    "turn light": clock.light,
    "turn rest": clock.rest,
    "turn show": clock.show,
    "turn reset": clock.reset,
    "table": tables.table,
    "init": initiative.init,
    "rules show": house.show,
    "rules set": house.set_,
    "rules import": house.import_,
    "rules export": house.export,
    "rules undo": house.undo,
    "rules reset": house.reset,
    "game new": games.new,
    "game bind": games.bind,
    "game list": games.list_,
    "game delete": games.delete,
}

# These names are in the ids of buttons already sent, so they must not change.
BUTTON_ACTIONS: dict[str, Action] = {
    "choose": _choose,
    "cancel": _cancel,
    "again": rolls.roll,
    "answer": contests.answer,
    "rematch": contests.next_round,
    "peek": settling.peek,
    "view": settling.view,
    "reveal": settling.reveal,
    "repost": settling.repost,
    "tell": settling.tell,
    "done": settling.done,
    "edit": settling.edit,
    "edited": settling.edited,
    "open": whispers.open_letter,
    "call roll": calls.roll,
    "call absent": calls.roll_absent,
    "call close": calls.close,
    "tick": clock.tick,
    "next round": initiative.next_round,
    "inbox page": settling.turn_page,
    "char page": characters.list_,
    "lock page": things.list_,
    "trap page": things.list_,
    "log page": history.show,
    "help page": help.help_,
}

ACTIONS = COMMAND_ACTIONS | BUTTON_ACTIONS
# A form must be the first answer, so these cannot wait in the writer's queue.
OPENS_A_FORM = frozenset({"edit"})
UPLOAD_READERS: dict[str, Callable[[Context, Request], object]] = {
    "char import": party.read_upload,
    "rules import": house.read_upload,
}

"""/undo."""

from dataclasses import replace

from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import ACTIONS, Press, button, command
from bot.core.markup import code, dotted, lines, moment, person, quoted
from bot.core.reply import CALLER, Message, Reply, Table, say
from bot.core.topics import RECORDS
from bot.storage import journal, outbox
from bot.storage.records import Action
from rules.text.errors import Refusal

_JUST_NOW = 10 * 60


def _next_to_undo(context: Context) -> Action:
    """Give the action that the caller may take back now, or say why there is none."""
    if context.is_gm:
        if action := journal.newest(context.db, context.game):
            return action
        raise Refusal("There is nothing to take back. For the house rules, use /rules undo.")
    action = journal.newest(context.db, context.game, context.person.id)
    if not action or action.by_gm:
        raise Refusal("You have nothing to take back. The GM can undo anyone's action.")
    if action.threw_dice:
        raise Refusal("Your last action was a roll, so only the GM can take it back.")
    if journal.is_built_on(context.db, context.game, action):
        raise Refusal("Something has built on your last action, so only the GM can take it back.")
    return action


def _described(context: Context, action: Action) -> str:
    when = moment(action.at) if context.now - action.at > _JUST_NOW else ""
    head = dotted(f"{person(action.player)} {action.deed}", when)
    return lines(head, quoted(action.gist) if action.gist else "")


@command("undo", "Take back the last change to the game", RECORDS, who=IN_A_GAME)
def undo(context: Context) -> Reply:
    action = _next_to_undo(context)
    text = lines("↩️ **Take this back?**", _described(context, action))
    return say(CALLER, text, take_back.button("Undo", action.id), tone="warning")


def _whoever_may_undo_it(context: Context, action_id: str) -> None:
    IN_A_GAME(context)
    if _next_to_undo(context).id != action_id:
        raise Refusal("That is no longer the newest action. Type /undo again.")


@button("take back", who=_whoever_may_undo_it, style="danger")
def take_back(context: Context, action_id: str) -> Reply:
    db, game = context.db, context.game
    withdrawn = outbox.withdraw(db, game, journal.find(db, action_id).requests)
    action = journal.find(db, action_id)  # which now knows of any post that was withdrawn
    journal.take_back(db, game, action, {reader for it in withdrawn for reader in it.people})
    press = ACTIONS.get(action.pressed[0]) if action.pressed else None
    was_a_ruling = isinstance(press, Press) and press.game_of
    text = lines(
        "↩️ **Taken back.**",
        _described(context, action),
        "Its messages that had not arrived will not be sent."
        if withdrawn and context.is_gm
        else "",
        f"Anything that waits for you again is in {code('/gm inbox')}." if was_a_ruling else "",
    )
    messages = [Message(CALLER, text, controls=(undo.button("Further back", ""),), replaces=True)]
    if action.seen and not action.never_arrived:
        messages.append(Message(Table(action.channel), f"↩️ Taken back: {action.seen}"))
    redraw = press.redraw if isinstance(press, Press) else None
    if action.pressed and redraw and (card := redraw(context, action.pressed[1])):
        messages.append(replace(card, to=Table(action.channel)))
    return Reply(tuple(messages))

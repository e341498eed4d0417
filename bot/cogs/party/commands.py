"""/party."""

from bot.cogs.characters import actors
from bot.cogs.dungeon import view as clock_view
from bot.cogs.party import view
from bot.core.access import IN_A_GAME
from bot.core.context import Context
from bot.core.declarations import command
from bot.core.markup import lines
from bot.core.reply import TABLE, Message, Reply
from bot.core.topics import CHARACTERS
from bot.storage import games


@command("party", "See the party, its lights and the turn", CHARACTERS, who=IN_A_GAME)
def party(context: Context) -> Reply:
    members, clock = actors.party(context), games.clock(context.db, context.game)
    time = clock_view.card(clock, context.rules) if clock.running or clock.lights else ""
    message = Message(TABLE, lines(view.party(members, context.rules), time and f"\n{time}"))
    return Reply((message,), {"party": [it.sheet.name for it in members]})

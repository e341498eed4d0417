"""Being removed from a server."""

from sqlalchemy import select

from bot.storage.schema import servers


async def test_removal_is_recorded_and_a_return_clears_it(server):
    async def after(event):
        server.env.bot.dispatch(event, guild)
        await server.env.settle()
        await server.env.bot.dispatcher.runner.write(lambda db: None)
        with server.database.reading() as db:
            return db.scalar(select(servers.c.removed_at))

    guild = server.env.bot.get_guild(server.guild.id)
    assert await after("guild_remove") is not None
    assert await after("guild_join") is None

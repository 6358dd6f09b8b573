from tests.bot.chat.record.conftest import ani, curator

__all__ = ["ani", "curator"]


async def catalogue(bot):
    return await bot.app.searcher.catalogue()


async def motif(bot, name):
    return (await catalogue(bot)).motifs.get(name)

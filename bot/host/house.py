"""`rollunder rules check`, `import` and `export`."""

import sys
import time
from argparse import Namespace

from bot.cogs.house.view import change
from bot.core.markup import to_plain
from bot.core.rulebook import rules_in
from bot.host.opening import database_in_use, host_rules, read_rules
from bot.host.settings import Settings
from bot.storage import servers
from rules.house.files import RuleFiles
from rules.text.errors import Refusal


def main(arguments: Namespace, settings: Settings) -> int:
    if arguments.verb == "check":
        is_hosts = settings.config and settings.config.resolve() == arguments.file.resolve()
        below = RuleFiles() if is_hosts else host_rules(settings)
        rules = read_rules(arguments.file, below.with_own).house().rules
        print(to_plain(change("These house rules are valid", below.house().rules, rules)))
        return 0
    url = settings.sqlite_url if arguments.server == "play" else settings.database_url
    if arguments.verb == "import":
        files = read_rules(arguments.file, host_rules(settings).with_own)
        with database_in_use(settings, url) as database, database.writing() as db:
            server = servers.lock(db, arguments.server)
            before = files.with_own(servers.rules_text(db, server.rules_revision))
            servers.revise_rules(db, server, server.default_game, files.own, int(time.time()))
        heading = f"Imported into server {arguments.server}"
        print(to_plain(change(heading, rules_in(before).rules, files.house().rules)))
        return 0
    with database_in_use(settings, url) as database, database.reading() as db:
        found = servers.find(db, arguments.server)
        if not found:
            raise Refusal(
                f"Nothing is stored for server {arguments.server}, so it has the host's rules."
            )
        sys.stdout.buffer.write(servers.rules_text(db, found.rules_revision).encode())
    return 0

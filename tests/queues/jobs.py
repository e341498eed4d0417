"""Jobs that misbehave. Each notes its worker's id in a file whenever it is begun."""

import os
import time

from bot.core.reply import CALLER, File, Message, Reply


def begun(notes):
    with notes.open("a") as file:
        print(os.getpid(), file=file)


def quick(notes):
    begun(notes)
    return Reply((Message(CALLER, "done"),))


def spinning(notes, until):
    begun(notes)
    while not until.exists():
        pass
    return Reply((Message(CALLER, "done"),))


def blocked(notes):
    begun(notes)
    time.sleep(15)


def greedy(notes):
    begun(notes)
    return Reply((Message(CALLER, str(len(bytearray(400 * 2**20)))),))


def fatal(notes):
    begun(notes)
    os._exit(1)


def hoarding(notes, hoard=[]):  # noqa: B006
    hoard.extend(map(str, range(800_000)))
    return quick(notes)


def verbose(notes):
    begun(notes)
    return Reply((Message(CALLER, "done", files=(File("large", bytes(20 * 2**20)),)),))


def carrying(notes, until, _):
    return spinning(notes, until)

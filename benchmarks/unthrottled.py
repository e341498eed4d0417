"""rollunder on loopback, with no limit on how fast one person may act."""

import runpy

from bot.gateway import throttle

if __name__ == "__main__":
    throttle._MOST = 10**6
    runpy.run_module("tests.support.launch", run_name="__main__")

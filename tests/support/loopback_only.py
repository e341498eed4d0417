"""A guard that keeps a process from reaching any host but this one."""

import sys

_LOOPBACK = ("127.0.0.1", "::1", "localhost", None)


def refuse_other_hosts():
    def check(event, arguments):
        if event == "socket.getaddrinfo":
            host = arguments[0]
        elif event == "socket.connect" and isinstance(arguments[1], tuple):
            host = arguments[1][0]
        else:
            return
        if host not in _LOOPBACK:
            raise ConnectionRefusedError(f"{host} is not this machine")

    sys.addaudithook(check)

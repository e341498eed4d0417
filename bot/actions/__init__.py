"""Each command, button and form, once: (context, request) -> Reply.

Permissions are checked here.
"""

"""The bot: actions over the rules and the storage, behind Discord and the terminal."""

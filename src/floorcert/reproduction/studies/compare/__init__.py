"""The scoreboard of `floorcert compare`: any arms beside the built-in ones."""

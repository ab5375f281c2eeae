"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """Bad input or configuration. The message names the cause and is shown as it is, without a traceback."""

"""The one exception that stands for a user's mistake, and the failures that stand for a lack of memory."""


class InputError(ValueError):
    """Bad input or configuration. The message names the cause and is shown as it is, without a traceback."""


def out_of_memory(error: Exception) -> bool:
    """Under a cap such as `ulimit -v`, what fails first may be the start of a thread or the loading of a library."""
    signs = ("Failed to launch worker thread", "failed to map segment from shared object")
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)

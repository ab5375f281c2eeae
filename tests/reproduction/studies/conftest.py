import pytest


@pytest.fixture
def shards():
    """Rows as a study's shards: a task for each, dealt out to two shards."""

    def deal(columns, *rows):
        numbered = [{"task": task, **dict(zip(columns.split(), row, strict=True))} for task, row in enumerate(rows)]
        return [numbered[1::2], numbered[::2]]

    return deal


@pytest.fixture
def figures():
    """A table of quantities as a dict."""
    return lambda table: dict(zip(table["quantity"], table["value"], strict=True))

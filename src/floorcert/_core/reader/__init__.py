"""The one reader of users' tables, in the formats that docs/files.md lists.

    table = read_table(paths, ["score", "loss", "meta.region"])  # loads those of these columns that the files have
    scores, regions = table.numbers("score"), table.text("meta.region")

Column names match whatever their letter case and spacing. No row that could be data is dropped: a value that cannot be
read raises an InputError that names the file and the line.
"""

from floorcert._core.reader.loading import MAX_ROWS, MAX_VALUES, Paths, read_chunks, read_table
from floorcert._core.reader.table import Table

__all__ = ["MAX_ROWS", "MAX_VALUES", "Paths", "Table", "read_chunks", "read_table"]

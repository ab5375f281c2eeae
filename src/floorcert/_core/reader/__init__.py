"""The one reader of users' tables: CSV, TSV, JSON Lines or Parquet, in UTF-8, gzipped or not.

    table = read_table(path, ["score", "loss", "region"])  # loads those of these columns that the file has
    scores = table.numbers("score")
    losses = table.numbers("loss", within=(0, 1), blanks=True) if "loss" in table else None
    regions = table.text("region")

Column names match whatever their letter case and spacing. Empty rows and a title above the header are passed over. No
other row is ever dropped: a value that cannot be read raises an InputError that names the file and the line.
"""

from floorcert._core.reader.outputs import check_output, spreadsheet_text
from floorcert._core.reader.table import MAX_ROWS, MAX_VALUES, Table, read_table

__all__ = ["MAX_ROWS", "MAX_VALUES", "Table", "check_output", "read_table", "spreadsheet_text"]

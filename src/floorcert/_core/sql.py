"""Users' SQL expressions. A stored certificate may carry a stranger's, so DuckDB is given columns and nothing else.

An expression is parsed before it runs. It must be one value worked out from one row, and its names are replaced by
ours, so no name of a column or a file is ever part of a query.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import duckdb
import pyarrow as pa

from floorcert._core.errors import InputError

SEALED: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
    "threads": 1,
    "enable_external_access": False,
    "lock_configuration": True,
}
MAX_STRUCTURE = 10_000  # characters. Objects keyed by token have no common fields, and stay JSON.
_ACROSS_ROWS = {"SUBQUERY", "WINDOW", "STAR", "PARAMETER", "POSITIONAL_REFERENCE"}
_BLANK_TESTS = {"OPERATOR_COALESCE", "OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL"}


@contextmanager
def connect() -> Iterator[duckdb.DuckDBPyConnection]:
    """A database in memory that can reach no file, extension, Python object or network."""
    try:
        with duckdb.connect(config=SEALED) as connection:
            yield connection
    except duckdb.OutOfMemoryException:
        raise MemoryError from None


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for inner in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(inner)


@cache
def _parsed(expression: str) -> str:
    with connect() as connection:
        query = "select json_serialize_sql(?), json_serialize_sql('select 1')"
        text, plain = connection.execute(query, [f"select {expression}"]).fetchall()[0]
        query = (
            "select function_name from duckdb_functions() where function_type = 'aggregate' or stability = 'VOLATILE'"
        )
        barred = {name for (name,) in connection.execute(query).fetchall()} | {"unnest", "unlist"}
    tree, model = json.loads(text), json.loads(plain)["statements"][0]["node"]
    if tree["error"]:
        raise InputError(f"the SQL {expression!r} is not an expression: {tree['error_message']}")
    node, *others = (statement["node"] for statement in tree["statements"])
    if others or node | {"select_list": []} != model | {"select_list": []} or len(node["select_list"]) != 1:
        raise InputError(f"the SQL {expression!r} must be one expression, such as greatest(p, 1 - p)")
    if any(own.get("class") in _ACROSS_ROWS or own.get("function_name", "").lower() in barred for own in _nodes(node)):
        raise InputError(f"the SQL {expression!r} must depend on its own row alone, not on other rows or on chance")
    return text


def _references(tree: Any) -> list[dict[str, Any]]:
    """The names in an expression, but for the parameters of its lambdas."""
    lambdas = [own for own in _nodes(tree) if own.get("class") == "LAMBDA"]
    bound: list[dict[str, Any]] = []
    for own in lambdas:
        parameters = {inner["column_names"][0] for inner in _nodes(own["lhs"]) if "column_names" in inner}
        if own["expr"].get("class") != "CONSTANT":  # j -> 'key' is JSON's operator
            bound += [inner for inner in _nodes(own) if inner.get("column_names", [None])[0] in parameters]
    return [own for own in _nodes(tree) if own.get("class") == "COLUMN_REF" and not any(own is one for one in bound)]


def names(expression: str) -> list[str]:
    """The columns that an expression reads, as dotted names."""
    found = [".".join(own["column_names"]) for own in _references(json.loads(_parsed(expression)))]
    if not found:
        raise InputError(
            f"the SQL {expression!r} reads no column. Put a name in \"double\" quotes, and text in 'single'."
        )
    return list(dict.fromkeys(found))


def tests_for_blanks(expression: str) -> bool:
    return any(str(own.get("type")) in _BLANK_TESTS for own in _nodes(json.loads(_parsed(expression))))


def unpacked(text: pa.Array) -> pa.Array:
    """A column of JSON as lists and structs, or as it is if it is not JSON."""
    with connect() as connection:
        connection.register("own", pa.Table.from_arrays([text], ["text"]))
        try:
            ((structure,),) = connection.execute("select json_group_structure(text::json) from own").fetchall()
            if len(structure) < MAX_STRUCTURE:
                return connection.sql("select from_json(text, ?) from own", params=[structure]).to_arrow_table()[0]
        except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.BinderException):
            pass
    return text


def evaluate(expression: str, columns: dict[str, pa.Array]) -> pa.Array:
    """An expression's value in each row, from the columns that `names` lists."""
    tree, aliases = json.loads(_parsed(expression)), {name: f"column {index}" for index, name in enumerate(columns)}
    for own in _references(tree):
        own["column_names"] = [aliases[".".join(own["column_names"])]]
    rows = pa.Table.from_arrays(list(columns.values()), list(aliases.values()))
    try:
        with connect() as connection:
            connection.register("own", rows)
            ((query,),) = connection.execute("select json_deserialize_sql(?)", [json.dumps(tree)]).fetchall()
            values = connection.sql(f"{query} from own").to_arrow_table()[0].combine_chunks()
    except duckdb.Error as error:
        cause = str(error).split("\n")[0]
        for name, alias in aliases.items():
            cause = cause.replace(alias, name)
        raise InputError(f"the SQL {expression!r} failed: {cause}") from None
    if len(values) != len(rows):
        raise InputError(f"the SQL {expression!r} must give one value for each row")
    return values

import pytest

from floorcert.cli._options import Parser


@pytest.fixture
def parse(capsys):
    parser = Parser()
    add = parser.add_subparsers().add_parser("go").add_argument_group("all").add_argument
    add("batch", nargs="*")
    add("--alpha", default="0.1")
    add("--method")
    add("--file", action="append")
    add("--header", action="store_true")
    add("--no-header", action="store_false", dest="header")
    add("--cells", needs="--method a or --method b and --file")
    add("--guess", action="store_true", needs="no --file and no batch")

    def parse(words):
        try:
            return vars(parser.parse_args(["go", *words.split()]))
        except SystemExit as stop:
            return f"{stop.code} {capsys.readouterr().err.splitlines()[-1]}"

    return parse


@pytest.mark.parametrize("words", ["--file x --file y", "--cells 2 --method b --file x", "--guess", "x y --header"])
def test_options_that_all_count(parse, words):
    assert set(parse(words)) == {"batch", "alpha", "method", "file", "header", "cells", "guess"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--alpha 0.1 --alp=0.2", "--alpha: it is given twice"),
        ("--header --no-header", "--header is given too"),
        ("--cells 2 --method c --file x", "--cells applies only with --method a or"),
        ("--cells 2 --method a", "would be ignored"),
        ("--guess --file x", "would be ignored"),
        ("x --guess", "would be ignored"),
    ],
)
def test_an_option_that_would_not_count_is_an_error(parse, words, message):
    assert parse(words).startswith("2 ")
    assert message in parse(words)

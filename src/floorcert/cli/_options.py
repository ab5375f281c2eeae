"""A parser under which no option is ever ignored: one that is given twice, or without what it needs, is an error.

    add("--cells", type=int, needs="--method bprime")
    add("--score-column", needs="--target or --source")
    add("--risk", type=float, needs="no --target and no --source")

A condition is an option that was given, with a value if one follows, or after "no" one that was not. A positional
argument goes by its `dest`. "and" binds less tightly than "or". Options that append or extend may be repeated.
"""

import argparse
from collections.abc import Sequence
from typing import Any

_GIVEN = "_given"
_KINDS = (None, "store", "store_const", "store_true", "store_false", "append", "extend")


def _strict(action: Any, repeatable: bool) -> type[argparse.Action]:
    class Strict(action):
        def __init__(self, *arguments: Any, needs: str | None = None, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self.needs = needs

        def __call__(self, parser: argparse.ArgumentParser, found: Any, values: Any, flag: str | None = None) -> None:
            given = vars(found).setdefault(_GIVEN, [])
            if not repeatable and (earlier := [own for own in given if own.dest == self.dest]):
                other = "it is given twice" if earlier[0] is self else f"{earlier[0].option_strings[0]} is given too"
                raise argparse.ArgumentError(self, f"{other}, and only one could count")
            if flag or values not in (self.default, []):
                given.append(self)
            super().__call__(parser, found, values, flag)

    return Strict


class Parser(argparse.ArgumentParser):
    """Its groups and subcommands are as strict as it is."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for kind in _KINDS:
            self.register("action", kind, _strict(self._registry_get("action", kind), kind in ("append", "extend")))

    def parse_known_args(self, args: Sequence[str] | None = None, namespace: Any = None) -> Any:  # type: ignore[override]
        found, rest = super().parse_known_args(args, namespace)
        given = vars(found).pop(_GIVEN, [])
        values = {name: getattr(found, own.dest) for own in given for name in own.option_strings or [own.dest]}

        def holds(condition: str) -> bool:
            if condition.startswith("no "):
                return not holds(condition[3:])
            name, _, value = condition.partition(" ")
            return name in values and value in ("", str(values[name]))

        for own in given:
            if own.needs and not all(any(map(holds, part.split(" or "))) for part in own.needs.split(" and ")):
                self.error(f"{own.option_strings[0]} applies only with {own.needs}, and would be ignored")
        return found, rest

"""The study's tests use the same games as the certifier's."""

import runpy
from pathlib import Path

_fixtures = runpy.run_path(str(Path(__file__).parents[3] / "shield" / "conftest.py"))
build, game = _fixtures["build"], _fixtures["game"]

"""Writing a job's outputs together with the records of their origin."""

import json
import os
import re
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from floorcert._core.errors import InputError
from floorcert._core.files import atomic, save
from floorcert.reproduction.workflow import recovery
from floorcert.reproduction.workflow.location import PACKAGE
from floorcert.reproduction.workflow.origins import CURRENT, FORMAT, Folder, Origin, portable, sha256

_STARTED = time.time()
_IMPORTED_AS = {"pillow": "PIL", "scikit_learn": "sklearn"}


@cache
def installed() -> dict[str, str]:
    """The version of each library, from the names of its metadata folders. `importlib.metadata` would slow every job."""
    versions = {"python": "{}.{}".format(*sys.version_info)}
    for folder in map(Path, sys.path):
        for path in folder.glob("*.dist-info"):
            name, _, version = path.stem.partition("-")
            versions.setdefault(name.lower(), version)
    return versions


def _versions() -> dict[str, str]:
    used = {"python", *sys.modules}
    return {name: version for name, version in sorted(installed().items()) if _IMPORTED_AS.get(name, name) in used}


def _imported() -> Iterator[str]:
    """The file of each module that this process has imported, apart from Python's own and those of installed libraries."""
    standard, package = f"{Path(os.__file__).parent}/", f"{PACKAGE}/"
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")  # a lazy module would load on `getattr`
        if not isinstance(file, str) or not file.endswith(".py") or name in ("sitecustomize", "usercustomize"):
            continue
        if name.partition(".")[0] == PACKAGE.name or name == "__main__":
            file = os.path.realpath(file)
        if file.startswith(package) or not (file.startswith(standard) or re.search("/(site|dist)-packages/", file)):
            yield from (path for path in (file, f"{file}i") if Path(path).is_file())  # a stub can declare lazy imports


def _code(asked: str) -> dict[str, str]:
    """A short digest of each file of the job's code. It is empty for a file that changed while the job ran."""
    # A user's file is recorded as it was named, so that the same file is meant after the working folder has moved.
    absolute = tuple(re.findall(r'"(/[^"]*/)[^"/]*\.py[":]', asked))
    code = {}
    for file in _imported():
        name, path = portable(file), Path(file)
        if name.startswith(("/", "./")):
            name = file if file.startswith(absolute) else f"./{os.path.relpath(file)}"
        code[name] = (sha256(path) or "")[:16] if path.stat().st_ctime < _STARTED else ""
    return dict(sorted(code.items()))


def keep_config(text: bytes, digest: str) -> None:
    path = Folder().config(digest)
    if not (path.exists() and path.read_bytes() == text):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic(path) as scratch:
            scratch.write_bytes(text)


def request(function: str, call: dict[str, Any], settings: dict[str, Any]) -> Origin:
    """The part of a record that says what the job was asked to do."""
    arguments = {
        name: portable(paths) if isinstance(paths, str) else list(map(portable, paths))
        for name, paths in call["arguments"].items()
    }
    return {"function": function, "wildcards": call["wildcards"], "settings": settings, "arguments": arguments}


def begin(rule: str, function: str, call: dict[str, Any], settings: dict[str, Any]) -> Origin:
    """What is known of a job's origin before it runs. Its `inputs` are results, and its `sources` any other files."""
    folder, inputs, sources, seeds = Folder(), {}, {}, set()
    for name in map(portable, call["inputs"]):
        if (made := folder.origin(name)) is None:
            sources[name] = folder.digest(name)
        elif (state := folder.ownership(name)).name == CURRENT:
            inputs[name] = made["sha256"]
            seeds |= {made["seed"]} - {None}
        else:
            raise InputError(f"{state.why}. Run the same command again to rebuild it.")
    seed = settings["run"]["seed"] if "run" in settings else seeds.pop() if len(seeds) == 1 else None
    known = {"inputs": inputs, "sources": sources, "seed": seed} | {
        key: call[key] for key in ("commit", "config", "changed")
    }
    return {"rule": rule} | request(function, call, settings) | known


def write(value: Any, target: str, origin: Origin) -> None:
    """The record comes first, so that a kill can leave a record without its file, but never a file that looks foreign."""
    path, record = Path(target), Folder().record(target)
    if notice := recovery.clear(target):
        print(notice, file=sys.stderr)
    record.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as scratch:
        try:
            save(value, scratch)
        except OSError as error:
            raise OSError(error.errno, error.strerror, target) from error
        finished = {
            "code": _code(json.dumps([origin["function"], origin["settings"]], ensure_ascii=False)),
            "versions": _versions(),
            "made": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "seconds": round(time.process_time(), 2),
        }
        fields = {"format": FORMAT, "sha256": sha256(scratch)} | origin | finished
        lines = ",\n".join(f'  "{key}": {json.dumps(field)}' for key, field in fields.items())
        with atomic(record) as text:
            text.write_text(f"{{\n{lines}\n}}\n", encoding="ascii")

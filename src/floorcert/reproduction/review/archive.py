"""One RO-Crate zip, which unpacks to a checkout with its results."""

import shlex
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import yaml
from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate

from floorcert._core.errors import InputError
from floorcert._core.files import atomic
from floorcert.reproduction.review.verification import against_records
from floorcert.reproduction.workflow.location import PACKAGE, root
from floorcert.reproduction.workflow.origins import SHIPPED, Folder, Origin, sha256

# An installed package has all but the last line.
_PROJECT = [
    *["CITATION.cff", "LICENSE", "README.md", "Snakefile", "environment.yml", "pyproject.toml"],
    *["config", "profiles", "requirements", "resources", "scripts", "workflow"],
    *["CHANGELOG.md", "benchmarks", "docs", "mkdocs.yml", "tests"],
]
_GUIDE = """# An archived run of floorcert

This folder holds floorcert's code, config and pinned packages, and under `results/` {files} files with the records of their
origin. `ro-crate-metadata.json` describes it. It needs Python 3.11 to 3.15 and access to PyPI.

Check the results against their records and the reference run, and compute three random shards again:

    python3 scripts/run floorcert verify --rerun 3

Build them all again in another folder, and compare:

{commands}
    python3 scripts/run floorcert diff . rebuilt

## What made the results

{versions}
{outside}"""
_OWN = """
## The author's own files

Code is included, at its path or under `own/`, and data is not. Before you build again, put their new paths in a copy of the config.

"""


def _walk(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if not child.name.startswith((".", "__pycache__", "_bundled")):
                yield from _walk(child)


def _outside(origins: dict[str, Origin]) -> dict[str, str]:
    """The digest of each file of the user's, code or data, that some job read."""
    read = (pair for origin in origins.values() for pair in (origin["code"] | origin["sources"]).items())
    return {name: digest for name, digest in read if not name.startswith(SHIPPED)}


def _contents(folder: Folder, origins: dict[str, Origin]) -> dict[str, Path]:
    """The source of each file, by its name in the archive. Outside data stays out, as it may be private or not ours to give."""
    files = {path.relative_to(root()).as_posix(): path for name in _PROJECT for path in _walk(root() / name)}
    files |= {f"src/{path.relative_to(PACKAGE.parent).as_posix()}": path for path in _walk(PACKAGE)}
    for target, origin in origins.items():
        for path in (folder.locate(target), folder.record(target), folder.config(origin["config"])):
            files[f"results/{path.relative_to(folder.results).as_posix()}"] = path
    for name in _outside(origins):
        if name.endswith(".py") and (path := folder.locate(name)).is_file():
            inside = Path(name).as_posix()
            taken = Path(name).is_absolute() or ".." in Path(name).parts or inside in files
            files["/".join(["own", *path.resolve().parts[-2:]]) if taken else inside] = path
    return files


def _guide(origins: dict[str, Origin]) -> str:
    used = {name for origin in origins.values() for name in origin["inputs"]}
    last: dict[str, list[str]] = {}
    for target, origin in sorted(origins.items(), key=lambda item: item[1]["made"]):
        if target not in used:
            last.setdefault(f"results/origins/config-{origin['config']}.json", []).append(target)
    build = "    python3 scripts/run snakemake {} --directory rebuilt --configfile {}"
    versions = {("commit", origin["commit"] or "unknown") for origin in origins.values()}
    versions |= {pair for origin in origins.values() for pair in origin["versions"].items()}
    outside = "".join(f"- `{name}`, whose SHA-256 begins {digest[:16]}\n" for name, digest in _outside(origins).items())
    return _GUIDE.format(
        files=len(origins),
        commands="\n".join(build.format(shlex.join(targets), config) for config, targets in last.items()),
        versions="\n".join(f"- {name} {version}" for name, version in sorted(versions)),
        outside=outside and _OWN + outside,
    )


def _crate(files: dict[str, Path], origins: dict[str, Origin]) -> ROCrate:
    crate, citation = ROCrate(), yaml.safe_load((root() / "CITATION.cff").read_bytes())
    crate.name = f"floorcert {citation['version']}, with the results of a run"
    crate.description = f"{citation['abstract']} ARCHIVE.md says how to verify and rebuild the results."
    crate.datePublished = datetime.now(UTC).replace(microsecond=0)
    licence = {"@type": "CreativeWork", "name": citation["license"]}
    crate.license = crate.add(ContextEntity(crate, f"https://spdx.org/licenses/{citation['license']}", licence))
    entities = {}
    for name, path in files.items():
        properties = {"name": name, "sha256": sha256(path)}
        if name == "Snakefile":
            entities[name] = crate.add_workflow(path, name, properties=properties, main=True, lang="snakemake")
        else:
            entities[name] = crate.add_file(path, name, properties=properties, record_size=True)
    for digest in sorted({origin["config"] for origin in origins.values()}):
        made = {target: origin["made"] for target, origin in origins.items() if origin["config"] == digest}
        run = crate.add_action(
            entities["Snakefile"],
            f"#run-{digest}",
            object=[entities[f"results/origins/config-{digest}.json"]],
            result=[entities[target] for target in made],
            properties={"name": "A run of the workflow", "endTime": max(made.values())},
        )
        crate.root_dataset.append_to("mentions", run)
    return crate


def _sound(folder: Folder) -> dict[str, Origin]:
    if problems := against_records(folder).problems:
        raise InputError(
            f"{problems[0]['why']}. Only sound results are archived: see `floorcert verify`, and build again."
        )
    return {target: origin for target in folder.targets() if (origin := folder.origin(target))}


def archive(folder: Folder, output: Path) -> tuple[int, list[str]]:
    """Write the zip. Return the number of results in it, and the data files that they rest on and that it lacks."""
    if output.exists():
        raise InputError(f"{output} exists; move it away, or choose another name with --output")
    origins = _sound(folder)
    with atomic(output) as scratch, tempfile.TemporaryDirectory() as name:
        stage = Path(name)
        (guide := stage / "ARCHIVE.md").write_text(_guide(origins), encoding="utf-8")
        _crate(_contents(folder, origins) | {guide.name: guide}, origins).write(stage / "crate")
        _sound(Folder(stage / "crate" / "results"))  # a run may have changed the folder meanwhile
        # The library's own zip would lose the scripts' permission to run.
        shutil.move(shutil.make_archive(str(stage / "crate"), "zip", stage / "crate"), scratch)
    return len(origins), [name for name in _outside(origins) if not name.endswith(".py")]

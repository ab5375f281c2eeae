"""What `floorcert reproduce` runs: Snakemake on this workflow, with Table 4 as the default target, and --preset."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from snakemake.cli import get_argument_parser, get_profile_dir, main

from floorcert.reproduction.workflow.location import root

GENERIC = "snakemake_executor_plugin_cluster_generic"
PLUGINS = {"slurm": "snakemake_executor_plugin_slurm", "generic": GENERIC, "lsf": GENERIC}


def profile_file(name: str) -> Path:
    """Snakemake would take any folder of that name, and if it found none would run the jobs right here without a word."""
    shipped = {path.parent.name: path for path in root().glob("profiles/*/config.yaml")}
    for path in () if name in shipped else (Path(name), Path("profiles", name)):
        if found := path if path.is_file() else path.is_dir() and (get_profile_dir(str(path.absolute())) or [None])[-1]:
            return found
    short = name.removeprefix("profiles/").rstrip("/")
    if short not in shipped:
        own.error(f"there is no profile {name!r}; give its folder or file, or one of {', '.join(sorted(shipped))}")
    if short in PLUGINS and not find_spec(PLUGINS[short]):
        own.error(f"the profile {short!r} needs the extra `cluster`: install floorcert[cluster]")
    return shipped[short]


presets = {path.stem: str(path) for path in sorted(root().glob("config/presets/*.yaml"))}
own = argparse.ArgumentParser(prog="floorcert reproduce", add_help=False, allow_abbrev=False, usage=argparse.SUPPRESS)
own.add_argument("--preset", choices=presets)
chosen, words = own.parse_known_args()

parser = get_argument_parser()
parser.prog, parser.usage = own.prog, own.usage
given = parser.parse_args(words)

added = ["--snakefile", str(root() / "Snakefile")]
if given.workflow_profile != "none":
    added += ["--workflow-profile", str(profile_file(given.workflow_profile or "default").absolute())]
if chosen.preset:
    added += ["--configfile", presets[chosen.preset], *map(str, given.configfile or [])]
# The last --configfile replaces earlier ones, and whatever follows `--` is a target.
end = words.index("--") if "--" in words else len(words)
sys.argv[1:] = [*([] if given.targets else ["results/table4.csv"]), *words[:end], *added, *words[end:]]
main()

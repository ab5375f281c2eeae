"""What `floorcert reproduce` runs: Snakemake on this workflow, with Table 4 as the default target, and --preset."""

import argparse
import sys
from importlib.util import find_spec

from snakemake.cli import get_argument_parser, main

from floorcert.reproduction.workflow.location import root

PLUGINS = {"slurm": "snakemake_executor_plugin_slurm", "generic": "snakemake_executor_plugin_cluster_generic"}

presets = {path.stem: str(path) for path in sorted(root().glob("config/presets/*.yaml"))}
own = argparse.ArgumentParser(prog="floorcert reproduce", add_help=False, allow_abbrev=False, usage=argparse.SUPPRESS)
own.add_argument("--preset", choices=presets)
chosen, words = own.parse_known_args()

parser = get_argument_parser()
parser.prog, parser.usage = own.prog, own.usage
given = parser.parse_args(words)
if given.workflow_profile in PLUGINS and not find_spec(PLUGINS[given.workflow_profile]):
    own.error(f"the profile {given.workflow_profile!r} needs the extra `cluster`: install floorcert[cluster]")

added = ["--snakefile", str(root() / "Snakefile")]
if chosen.preset:
    added += ["--configfile", presets[chosen.preset], *map(str, given.configfile or [])]
# The last --configfile replaces earlier ones, and whatever follows `--` is a target.
end = words.index("--") if "--" in words else len(words)
sys.argv[1:] = [*([] if given.targets else ["results/table4.csv"]), *words[:end], *added, *words[end:]]
main()

# Helpers for the rules of the real workloads.
#
# Outside data is never the output of a rule that the default target reaches, so that target cannot start a download.

import sys

REAL = config["real"]
REAL_DATA = Path(config["real_data"] or "results/real/data").expanduser()
FROZEN_FILES = {"arrays": "_eval_target_frozen.npz", "locks": "locks.json"}
FRONTIER_RESULTS = ["frontier.csv", "frontier_findings.csv", "locks.csv", "locked_thresholds.csv", "figure6a.png"]

if config["real_data"] and not REAL_DATA.is_dir():
    sys.exit(f"real_data is {config['real_data']!r}, which is not a folder")


def outside_file(name, url, sha256=None):
    """A file for `floorcert.real.fetch.obtain`. Nothing is downloaded into a folder of the user's."""
    return {"path": str(REAL_DATA / name), "url": None if config["real_data"] else url, "sha256": sha256}


def frozen_files(*kinds):
    return [
        outside_file(f"{leg['folder']}/{name}", f"{REAL['release']}/real_cache_{leg['folder']}/{name}", leg[kind])
        for leg in REAL["legs"].values()
        for kind, name in FROZEN_FILES.items()
        if kind in kinds
    ]


def missing_frozen():
    return [file["path"] for file in frozen_files(*FROZEN_FILES) if not Path(file["path"]).is_file()]


def frozen(kind):
    """Each leg's arrays or locks, as the input of a rule."""

    def paths(wildcards):
        if missing := missing_frozen():
            sys.exit(f"{missing[0]} is missing. Run `snakemake fetch` first, or give a copy: --config real_data=DIR")
        return [file["path"] for file in frozen_files(kind)]

    return paths


def real_targets():
    """The tables and figures of the paper's real workload that can be built from what is on disk now."""
    return [] if missing_frozen() else [f"results/real/{name}" for name in FRONTIER_RESULTS]

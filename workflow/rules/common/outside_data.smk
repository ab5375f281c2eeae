# Helpers for the rules of the real workloads.
#
# Outside data is never the output of a rule that the default target reaches, so that target cannot start a download.

import sys

REAL, SCORING = config["real"], config["scoring"]
POOLS = ("source", "target", "evaluation")
REAL_DATA = Path(config["real_data"] or "results/real/data").expanduser()
FROZEN_FILES = {"arrays": "_eval_target_frozen.npz", "locks": "locks.json"}
FRONTIER_RESULTS = ["frontier.csv", "frontier_findings.csv", "locks.csv", "locked_thresholds.csv", "figure6a.png"]
AUDIT_RESULTS = ["pool_audit.csv", "table_a1.csv", "variant_totals.csv"]

if config["real_data"] and not REAL_DATA.is_dir():
    sys.exit(f"real_data is {config['real_data']!r}, which is not a folder")


def outside_file(name, url, sha256=None, md5=None):
    """A file for `floorcert.reproduction.studies.real.fetch.obtain`. Nothing is downloaded into a folder of the user's."""
    return {"path": str(REAL_DATA / name), "url": None if config["real_data"] else url, "sha256": sha256, "md5": md5}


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


def pools_on_disk():
    """The files of each set of pools: named in the config, in a leg's folder of outside data, or left by scoring a leg.

    Paths are absolute so that they match the output of no rule. Auditing pools then never scores them again.
    """
    found = {}
    for name, leg in REAL["legs"].items():
        for folder in (Path("results/scoring", name), REAL_DATA / leg["folder"]):
            files = {pool: folder / f"{pool}.csv" for pool in POOLS}
            if all(path.is_file() for path in files.values()):
                found[name] = files
    return {
        name: {pool: str(Path(path).expanduser().absolute()) for pool, path in files.items()}
        for name, files in (found | REAL["pools"]).items()
    }


def pool_file(pool):
    """One pool of an audit. Under results/scoring/ it is scored first, and under results/real/ it is on disk."""

    def path(wildcards):
        place, name = wildcards.pools.split("/")
        if place == "scoring":
            return f"results/scoring/{name}/{pool}.csv"
        if name not in pools_on_disk():
            sys.exit(f"There are no pools named {name!r}. Run `snakemake scoring`, or name their files in real.pools.")
        return pools_on_disk()[name][pool]

    return path


def audits_of(names):
    return [f"results/real/{name}/pool_audit.csv" for name in names]


def real_targets():
    """The tables and figures of the paper's real workload that can be built from what is on disk now."""
    pools = pools_on_disk()
    results = [] if missing_frozen() else list(FRONTIER_RESULTS)
    results += [f"{name}/{result}" for name in pools for result in AUDIT_RESULTS]
    results += ["figure6b.png"] * bool(pools) + ["refusals.csv"] * (REAL["legs"].keys() <= pools.keys())
    return [f"results/real/{result}" for result in results]


def workload_of(wildcards):
    if wildcards.workload not in SCORING["workloads"]:
        sys.exit(f"There is no workload {wildcards.workload!r}; choose from {', '.join(SCORING['workloads'])}")
    return SCORING["workloads"][wildcards.workload]


def selection_of(wildcards):
    """What decides a pool's questions."""
    return {key: value for key, value in workload_of(wildcards)[wildcards.pool].items() if key != "shards"}


def corpus_of(wildcards):
    """The receipt of a published corpus, or a file of the user's."""
    name = selection_of(wildcards)["corpus"]
    if name in SCORING["corpora"]:
        return {"receipt": f"results/scoring/receipts/{name}.receipt.json"}
    return {"corpus_path": str(Path(name).expanduser())}


def authors_of(wildcards):
    return SCORING["authors"] if workload_of(wildcards).get("authors") else None


def wording_of(wildcards):
    theirs = authors_of(wildcards) and not SCORING["prompt"]["template"]
    return {"wording": "results/scoring/receipts/authors_prompt.json"} if theirs else {}


def published_corpus(wildcards):
    return outside_file(wildcards.corpus, **SCORING["corpora"][wildcards.corpus])


def model_of(wildcards):
    workload = workload_of(wildcards)
    return {"name": workload["model"], "revision": workload.get("revision", "main")} | SCORING["generation"]


def model_files(wildcards):
    return sorted(str(path) for path in Path(workload_of(wildcards)["model"]).glob("*") if path.is_file())


def answer_shards(wildcards):
    count = workload_of(wildcards)[wildcards.pool].get("shards", 1)
    folder = f"results/scoring/{wildcards.workload}/work"
    return [f"{folder}/{wildcards.pool}_{index}_of_{count}.json.gz" for index in range(1, count + 1)]

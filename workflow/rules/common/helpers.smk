# Helpers for the rules of simulated studies.

from floorcert.reproduction.workflow import config as configuration

# The path and study of each output that people read, by file name.
SHOWN = {}
# The section of the report in which each study stands.
SECTIONS = {
    **dict.fromkeys(["grid", "deep", "head_to_head"], "Validity audit"),
    **dict.fromkeys(["budget", "envelope", "lattice", "positive"], "Envelope of B′"),
    **dict.fromkeys(["contours", "surfaces", "thresholds"], "Surfaces and contours"),
    **dict.fromkeys(["real", "scoring"], "Real workload"),
    "frontiers": "The map",
    "bite": "Bite",
    "pairs": "Localized geometry",
    "breakage": "Breakage",
    "audits": "Your audits",
    "claims": "Claims",
    "crc": "Conformal risk control",
    "flights": "Real shifts",
    "replicate": "Replication",
    "shield": "Shields",
    "stratified": "Stratified certificate (ours)",
    "theory": "Theory",
}


wildcard_constraints:
    # Empty for the replay sampler, and seeds/<seed>/ for the pooled one.
    run=r"(seeds/\d+/)?",
    study=r"(audits/)?[\w-]+",
    shard=r"\d+",
    shards=r"\d+",


def block(study):
    return configuration.block(config, study)


def run_of(wildcards):
    """The sampler and seed that a job's path stands for. A study's block may insist on the pooled sampler."""
    if wildcards.get("run"):
        return {"sampler": "pooled", "seed": int(wildcards.run.split("/")[1])}
    seed = config["master_seed"]
    sampler = block(wildcards.study).get("sampler", "replay") if wildcards.get("study") else "replay"
    return {"sampler": sampler, "seed": seed, "registered": seed == config["paper_seed"]}


def design(wildcards):
    """The part of a study's block that decides what is simulated."""
    later = ("analysis", "escalation", "shards")
    return {key: value for key, value in block(wildcards.study).items() if key not in later}


def specs_of(study):
    return {name: config["worlds"][name] for name in block(study).get("worlds", [])}


def spec_of(study):
    return config["worlds"][block(study)["worlds"][0]]


def world_specs(wildcards):
    return specs_of(wildcards.study)


def earlier(wildcards):
    """The table that a study is planned from, if its block says that it comes `after` another."""
    after = block(wildcards.study).get("after")
    return f"results/{wildcards.run}{after}.csv" if after else []


def shards(study=None):
    """The shard files of a study, which is the `study` wildcard unless it is named."""

    def paths(wildcards):
        name, run = study or wildcards.study, wildcards.get("run", "")
        counts = block(name).get("shards", {})
        count = counts.get("pooled" if run else block(name).get("sampler", "replay"), 1)
        return [f"results/{run}work/{name}/shard_{index}_of_{count}.json.gz" for index in range(1, count + 1)]

    return paths


def shown(path, study):
    """Mark an output as one that people read. Its caption is workflow/report/<study>/<file name without suffix>.rst."""
    plain = path.replace("{run}", "")
    SHOWN[Path(plain).name] = plain, study
    return report(path, caption=caption(plain), category=SECTIONS[study])


def caption(path):
    return str(ROOT / "workflow" / "report" / SHOWN[Path(path).name][1] / f"{Path(path).stem}.rst")


def figure(stem, study):
    return [f"{stem}.pdf", shown(f"{stem}.png", study)]

# Helpers for the rules.

import json
import sys

from snakemake.utils import update_config

from floorcert._core.errors import InputError
from floorcert.reproduction.workflow import config as configuration

# Snakemake leaves the numbers inside a block as text, as in --config "promise={alpha: 0.1}".
for name, given in workflow.config_settings.config.items():
    if isinstance(given, dict):
        update_config(config, {name: configuration.typed(given)})

try:
    configuration.check(config, ROOT / "workflow")
except InputError as error:
    sys.exit(str(error))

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


def settings(*blocks, **values):
    """A step's settings: whole config blocks by name, "run" for the job's run, and values or functions of the wildcards.

    Snakemake reruns a job when its settings change, so pass no more than the step reads.
    """

    def as_json(wildcards):
        chosen = {name: run_of(wildcards) if name == "run" else config[name] for name in blocks}
        return json.dumps(
            chosen | {name: value(wildcards) if callable(value) else value for name, value in values.items()}
        )

    return as_json


def call(wildcards, input, output):
    """What a job reads and writes. An input without a name is not passed to the function."""
    outputs = dict(output.items()) or list(output)
    return json.dumps({"wildcards": dict(wildcards.items()), "inputs": dict(input.items()), "outputs": outputs})


def memory(megabytes):
    """A memory request that doubles with each retry. On a cluster a job runs under two Snakemakes, which take 350 MB."""
    return lambda wildcards, attempt: (megabytes + 350) * 2 ** (attempt - 1)


def minutes(first):
    """A time limit that doubles with each retry."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)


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

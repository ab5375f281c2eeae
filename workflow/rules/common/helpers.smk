# Helpers for the rules of simulated studies.

import sys
from pathlib import Path

from floorcert._core.errors import InputError
from floorcert.arms import display_names, is_file, name_of
from floorcert.reproduction.workflow import config as configuration
from floorcert.reproduction.workflow.own import ARM_LISTS, resolve

try:
    beside = [Path(file).parent for file in reversed(workflow.config_settings.configfiles)]
    ARM_FILES = resolve(config, [folder for folder in beside if not folder.is_relative_to(ROOT / "config")])
except InputError as error:
    sys.exit(f"error: {error}")


wildcard_constraints:
    # Empty for the replay sampler, and seeds/<seed>/ for the pooled one.
    run=r"(seeds/\d+/)?",
    study=r"(audits/|studies/)?[\w-]+",
    # Empty for the built-in arms, and the name of a user's arm with a dot.
    arm=r"([\w-]+\.)?",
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
    """The part of a study's block that decides what is simulated, with the other blocks that it `reads`."""
    later, own = ("analysis", "escalation", "shards", *ARM_LISTS), block(wildcards.study)
    return {key: own[key] for key in own if key not in later} | {name: config[name] for name in own.get("reads", [])}


def specs_of(study):
    """The worlds that a study's block names, at its top or in its parts."""
    own = block(study)
    parts = [own, *(part for part in own.values() if isinstance(part, dict))]
    return {name: config["worlds"][name] for part in parts for name in part.get("worlds", [])}


def spec_of(study):
    return config["worlds"][block(study)["worlds"][0]]


def world_specs(wildcards):
    return specs_of(wildcards.study)


def arm_groups(study):
    """A study's arms by the `arm` wildcard of their jobs. Built-in arms share their draws, and each user's file runs apart."""
    own, groups = block(study), {}
    for entry in sorted(dict.fromkeys(entry for key in ARM_LISTS for entry in own.get(key, [])), key=is_file):
        groups.setdefault(f"{name_of(entry)}." if is_file(entry) else "", []).append(entry)
    return groups


def arms_of(wildcards):
    return arm_groups(wildcards.study)[wildcards.arm]


def arm_entries(study):
    """A study's arms in the order of its tables."""
    return [entry for entries in arm_groups(study).values() for entry in entries]


def arm_names(study):
    return display_names(arm_entries(study))


def tried(wildcards):
    """The quick trial that a user's arm passes before its jobs start."""
    return [f"results/work/arms/{wildcards.arm}json"] if wildcards.arm else []


def shard_files(study, run, arm):
    count = block(study).get("shards", {}).get("pooled" if run else block(study).get("sampler", "replay"), 1)
    return [f"results/{run}work/{study}/{arm}shard_{index}_of_{count}.json.gz" for index in range(1, count + 1)]


def shards(study=None):
    """The shard files of all of a study's arms. The study is the `study` wildcard unless it is named."""

    def paths(wildcards):
        name, run = study or wildcards.study, wildcards.get("run", "")
        return [path for arm in arm_groups(name) for path in shard_files(name, run, arm)]

    return paths


def escalations(study):
    """The files of a study's extra replications: first that of the arm that is watched, which the others follow."""

    def paths(wildcards):
        groups, watched = arm_groups(study), f"{name_of(block(study)['escalation']['arm'])}."
        first = watched if watched in groups else next(iter(groups))
        names = [f"{first}escalated", *(f"{arm}followed" for arm in groups if arm != first)]
        return [f"results/{wildcards.run}work/{study}/{name}.json.gz" for name in names]

    return paths


def earlier(wildcards):
    """The built-in arms' shards of the study that this one is planned from, if its block says that it comes `after` one."""
    after = block(wildcards.study).get("after")
    return shard_files(after, wildcards.run, "") if after and "" in arm_groups(after) else []

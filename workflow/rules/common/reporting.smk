# Helpers for the rules of claims and of the report.

from floorcert.reproduction.claims.claim import map_files, read_map

MAP = {path.stem: str(path) for path in map_files(ROOT)}
CLAIMS = {claim.id: claim for claim in read_map(map_files(ROOT))}
# The blocks that this command overrides, but for those that cannot move a claim.
CHANGED = sorted(workflow.config_settings.overwrite_config.keys() - {"real_data", "shortcuts", "replication", "audits"})
PAPER_SECTIONS = [
    "Validity audit",
    "The map",
    "Bite",
    "Envelope of B′",
    "Localized geometry",
    "Surfaces and contours",
    "Breakage",
]


def named_targets():
    """The files of each later study: the inputs of the rule without outputs that is named like its rule file."""
    names = {path.stem for path in ROOT.glob("workflow/rules/*.smk")} - {"real", "scoring"}
    return {rule.name: list(map(str, rule.input)) for rule in workflow.rules if rule.name in names and not rule.output}


def reported_targets():
    """The named targets that join the report: those that this command asks for, and those built before."""
    asked = workflow.dag_settings.targets
    return {
        name: files
        for name, files in named_targets().items()
        if name in asked or "everything" in asked or (files and all(Path(file).exists() for file in files))
    }


def results_of(claims):
    """The files that hold some claims' values, without those whose outside data is missing."""
    return sorted({claim.target for claim in claims if not claim.needs or claim.target in real_targets()} - {""})


def claim_named(wildcards):
    if wildcards.claim not in CLAIMS:
        sys.exit(f"There is no claim {wildcards.claim!r}. To find its id, run: floorcert claims {wildcards.claim}")
    return CLAIMS[wildcards.claim]


def reported_groups():
    reported = {"paper", *reported_targets()}
    return [group for group in MAP if group in reported]


def reported_results(wildcards):
    groups = reported_groups()
    return results_of(claim for claim in CLAIMS.values() if claim.group in groups)


def seed_results(wildcards):
    targets = results_of(claim for claim in CLAIMS.values() if claim.group == "paper" and not claim.needs)
    return [target.replace("results/", f"results/seeds/{wildcards.seed}/", 1) for target in targets]


def reported_files(wildcards=None):
    paper = [path for section in PAPER_SECTIONS for path, study in SHOWN.values() if SECTIONS[study] == section]
    later = [*real_targets(), *(file for files in reported_targets().values() for file in files)]
    return paper + [file for file in dict.fromkeys(later) if Path(file).name in SHOWN]


def reported_categories(wildcards):
    return [SECTIONS[SHOWN[Path(file).name][1]] for file in reported_files()]

# Helpers for the rules of claims and of the report.

import functools
import re

from floorcert._core.page import SHELL
from floorcert.reproduction.claims.claim import PAPER, map_files, read_map
from floorcert.reproduction.report.tables import read_yaml
from floorcert.reproduction.workflow import reference

REPORT = ROOT / "workflow" / "report"
MAP = {path.stem: str(path) for path in map_files(ROOT)}
CLAIMS = {claim.id: claim for claim in read_map(map_files(ROOT))}
REFERENCE = [str(reference.FILE)] * reference.FILE.exists()
# The study of each output that people read, by its path, which may have wildcards.
SHOWN = {}


def section_paths(*studies):
    return [str(path) for study in dict.fromkeys(studies) if (path := REPORT / study / "section.yaml").exists()]


@functools.cache
def title_of(study):
    return next((read_yaml(Path(path))["title"] for path in section_paths(study)), study.capitalize())


def shown(path, study):
    """Mark an output as one that people read. Its caption is workflow/report/<study>/<file name without suffix>.rst."""
    SHOWN[path.replace("{run}", "")] = study
    return report(path, caption=caption(path.replace("{run}", "")), category=title_of(study))


def figure(stem, study):
    return [f"{stem}.pdf", shown(f"{stem}.png", study)]


def study_of(file):
    """The study that shows a file, or None."""
    patterns = (path for path in SHOWN if "{" in path and re.fullmatch(re.sub(r"\{.*?\}", ".+", path), file))
    return SHOWN.get(file) or SHOWN.get(next(patterns, None))


def caption(file):
    return str(REPORT / study_of(file) / f"{Path(file).stem}.rst")


def named_targets():
    """The files of each later study: the inputs of the rule without outputs that is named like its rule file."""
    names = {path.stem for path in ROOT.glob("workflow/rules/*.smk")} - {"real", "scoring", "compare", "studies"}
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
    available = {*real_targets(), *(file for files in named_targets().values() for file in files)}
    return sorted({claim.target for claim in claims if claim.target and (not claim.needs or claim.target in available)})


def claim_named(wildcards):
    if wildcards.claim not in CLAIMS:
        sys.exit(f"There is no claim {wildcards.claim!r}. To find its id, run: floorcert claims {wildcards.claim}")
    return CLAIMS[wildcards.claim]


def reported_groups():
    reported = {PAPER, *reported_targets()}
    return [group for group in MAP if group in reported]


def reported_results(wildcards):
    groups = reported_groups()
    return results_of(claim for claim in CLAIMS.values() if claim.group in groups)


def seed_results(wildcards):
    targets = results_of(claim for claim in CLAIMS.values() if claim.group == PAPER and not claim.needs)
    return [target.replace("results/", f"results/seeds/{wildcards.seed}/", 1) for target in targets]


def reported_files():
    """Each figure and table of the report. A table has the stem of its Markdown and LaTeX."""
    simulated = set(read_yaml(REPORT / "paper.yaml")["order"]) - {"real", "replicate"}
    paper = [path for path, study in SHOWN.items() if study in simulated]
    later = [*real_targets(), *(file for files in reported_targets().values() for file in files)]
    stems = {
        file: file.replace("results/", "results/tables/", 1).removesuffix(".csv") if file.endswith(".csv") else ""
        for file in [*paper, *later]
        if study_of(file)
    }
    return stems | {"results/table4.csv": "results/table4"}


def report_parts(wildcards):
    """What the page holds or links to, beyond its named inputs."""
    files = reported_files()
    typeset = [f"{stem}.{suffix}" for stem in files.values() if stem for suffix in ("md", "tex")]
    templates = [*SHELL, *REPORT.glob("*.j2"), *REPORT.glob("*.css"), *REPORT.glob("*.js")]
    manuscript = ["results/claims.tex", "results/_variables.yml"]
    return [*files, *typeset, *manuscript, *reported_results(wildcards), *sorted(map(str, templates)), *REFERENCE]


def names_in(file):
    """The names of the arms that a shown table may hold."""
    study = study_of(file) or ""
    if study == "audits":
        return arm_names(f"audits/{Path(file).parent.name}")
    return arm_names(study) if "arms" in config.get(study, {}) else {}

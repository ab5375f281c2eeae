use rule step as claim with:
    input:
        REFERENCE,
        map_paths=lambda wildcards: [MAP[claim_named(wildcards).group]],
        result_paths=lambda wildcards: results_of([claim_named(wildcards)]),
    output:
        "results/claims/{claim}.json",
    log:
        "logs/claims/{claim}.log",
    params:
        function="claims.steps:one",
        settings=settings(changes=CHANGES),


use rule step as claims with:
    input:
        REFERENCE,
        map_paths=lambda wildcards: [MAP[group] for group in reported_groups()],
        result_paths=reported_results,
    output:
        shown("results/claims.csv", "claims"),
    log:
        "logs/claims.log",
    params:
        function="claims.steps:table",
        settings=settings(changes=CHANGES),


use rule step as manuscript with:
    input:
        claims_path="results/claims.csv",
    output:
        latex="results/claims.tex",
        quarto="results/_variables.yml",
    log:
        "logs/manuscript.log",
    params:
        function="report.manuscript:variables",


use rule step as typeset_table with:
    input:
        table_path="results/{table}.csv",
        section_paths=lambda wildcards: section_paths(study_of(f"results/{wildcards.table}.csv") or ""),
    output:
        markdown="results/tables/{table}.md",
        latex="results/tables/{table}.tex",
    log:
        "logs/tables/{table}.log",
    params:
        function="report.tables:typeset",
        settings=settings(names=lambda wildcards: names_in(f"results/{wildcards.table}.csv")),


use rule step as report_page with:
    input:
        report_parts,
        template_path=str(REPORT / "report.html.j2"),
        paper_path=str(REPORT / "paper.yaml"),
        claims_path="results/claims.csv",
        section_paths=lambda wildcards: section_paths("real", *map(study_of, reported_files())),
        caption_paths=lambda wildcards: list(map(caption, reported_files())),
        replication_paths=lambda wildcards: ["results/replication.csv"] if "replicate" in reported_targets() else [],
    output:
        "results/report.html",
    log:
        "logs/report.log",
    params:
        function="report.page:render",
        settings=settings(
            shown=lambda wildcards: reported_files(),
            names=lambda wildcards: {arm: name for file in reported_files() for arm, name in names_in(file).items()},
            config=config,
            changes=CHANGES,
        ),


use rule step as bite_classical with:
    input:
        table="results/{run}bite.csv",
    output:
        "results/{run}bite_classical.csv",
    log:
        "logs/{run}bite_classical.log",
    params:
        function="bite.classical:intervals",


use rule step as lattice_findings with:
    input:
        table="results/{run}lattice.csv",
    output:
        "results/{run}lattice_findings.csv",
    log:
        "logs/{run}lattice_findings.log",
    params:
        function="lattice.findings:censoring",

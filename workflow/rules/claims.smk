use rule step as claim with:
    input:
        map_paths=lambda wildcards: [MAP[claim_named(wildcards).group]],
        result_paths=lambda wildcards: results_of([claim_named(wildcards)]),
    output:
        "results/claims/{claim}.json",
    log:
        "logs/claims/{claim}.log",
    params:
        function="claims.steps:one",


use rule step as claims with:
    input:
        map_paths=lambda wildcards: [MAP[group] for group in reported_groups()],
        result_paths=reported_results,
    output:
        shown("results/claims.csv", "claims"),
    log:
        "logs/claims.log",
    params:
        function="claims.steps:table",


use rule step as report_page with:
    input:
        template_path=str(ROOT / "workflow" / "report" / "report.html.j2"),
        claims_path="results/claims.csv",
        shown_paths=reported_files,
        caption_paths=lambda wildcards: list(map(caption, reported_files())),
        replication_paths=lambda wildcards: ["results/replication.csv"] if "replicate" in reported_targets() else [],
    output:
        "results/report.html",
    log:
        "logs/report.log",
    params:
        function="report.page:render",
        settings=settings(categories=reported_categories, config=config, changed=CHANGED),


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

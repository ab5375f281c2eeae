rule audits:
    input:
        expand("results/audits/{name}/{file}", name=config["audits"], file=["audit.csv", "audit_regions.png"]),


use rule step as own_grid with:
    input:
        shards=shards(),
    output:
        "results/{run}{study,audits/[\\w-]+}/grid.csv",
    log:
        "logs/{run}{study}/grid.log",
    params:
        function="shared.cells:aggregate",


use rule step as own_audit with:
    input:
        grid="results/{run}audits/{name}/grid.csv",
    output:
        shown("results/{run}audits/{name}/audit.csv", "audits"),
    log:
        "logs/{run}audits/{name}/audit.log",
    params:
        function="grid.analysis:table",
        settings=settings("audit"),


use rule step as own_regions with:
    input:
        grid="results/{run}audits/{name}/grid.csv",
        table="results/{run}audits/{name}/audit.csv",
    output:
        figure("results/{run}audits/{name}/audit_regions", "audits"),
    log:
        "logs/{run}audits/{name}/regions.log",
    params:
        function="grid.figure:own_audit",
        settings=settings("audit", names=lambda wildcards: arm_names(f"audits/{wildcards.name}")),

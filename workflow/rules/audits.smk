rule audits:
    input:
        expand("results/audits/{name}/{file}", name=config["audits"], file=["audit.csv", "audit_regions.png"]),


use rule step as own_grid with:
    input:
        code=code("reproduction.shared.cells"),
        shards=shards(),
    output:
        "results/{run}{study,audits/[\\w-]+}/grid.csv",
    log:
        "logs/{run}{study}/grid.log",
    params:
        function="aggregate",


use rule step as own_audit with:
    input:
        code=code("reproduction.studies.grid.analysis"),
        grid="results/{run}audits/{name}/grid.csv",
    output:
        shown("results/{run}audits/{name}/audit.csv", "audits"),
    log:
        "logs/{run}audits/{name}/audit.log",
    params:
        function="table",
        settings=settings("audit"),


use rule step as own_regions with:
    input:
        code=code("reproduction.studies.grid.figure"),
        grid="results/{run}audits/{name}/grid.csv",
        table="results/{run}audits/{name}/audit.csv",
    output:
        figure("results/{run}audits/{name}/audit_regions", "audits"),
    log:
        "logs/{run}audits/{name}/regions.log",
    params:
        function="own_audit",
        settings=settings("audit"),

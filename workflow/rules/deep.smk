use rule step as deep with:
    input:
        code=code("reproduction.studies.deep.analysis"),
        shards=shards("deep"),
    output:
        table="results/{run}deep_cells.csv",
        summary=shown("results/{run}deep_audit.csv", "deep"),
    log:
        "logs/{run}deep.log",
    params:
        function="analyse",

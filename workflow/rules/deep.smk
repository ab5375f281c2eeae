use rule step as deep with:
    input:
        code=code("analyses.deep"),
        shards=shards("deep"),
    output:
        table="results/{run}deep_cells.csv",
        summary=shown("results/{run}deep_audit.csv", "Validity audit"),
    log:
        "logs/{run}deep.log",
    params:
        function="analyse",

use rule step as deep with:
    input:
        shards=shards("deep"),
    output:
        table="results/{run}deep_cells.csv",
        summary=shown("results/{run}deep_audit.csv", "deep"),
    log:
        "logs/{run}deep.log",
    params:
        function="deep.analysis:analyse",

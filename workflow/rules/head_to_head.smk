use rule step as head_to_head with:
    input:
        code=code("analyses.head_to_head"),
        shards=shards("head_to_head"),
    output:
        table="results/{run}head_to_head.csv",
        summary=shown("results/{run}head_to_head_summary.csv", "Validity audit"),
    log:
        "logs/{run}head_to_head.log",
    params:
        function="analyse",
        settings=settings("audit"),

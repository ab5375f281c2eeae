use rule step as head_to_head with:
    input:
        shards=shards("head_to_head"),
    output:
        table="results/{run}head_to_head.csv",
        summary=shown("results/{run}head_to_head_summary.csv", "head_to_head"),
    log:
        "logs/{run}head_to_head.log",
    params:
        function="head_to_head.analysis:analyse",
        settings=settings("audit"),

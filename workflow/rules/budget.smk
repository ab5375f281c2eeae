use rule step as budget with:
    input:
        code=code("analyses.budget"),
        shards=shards("budget"),
    output:
        table=shown("results/{run}budget.csv", "Envelope of B′"),
        summary=shown("results/{run}budget_summary.csv", "Envelope of B′"),
    log:
        "logs/{run}budget.log",
    params:
        function="analyse",
        settings=settings("promise", design={"slack": config["budget"]["slack"]}, spec=spec_of("budget")),

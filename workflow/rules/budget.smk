use rule step as budget with:
    input:
        shards=shards("budget"),
    output:
        table=shown("results/{run}budget.csv", "budget"),
        summary=shown("results/{run}budget_summary.csv", "budget"),
    log:
        "logs/{run}budget.log",
    params:
        function="budget.analysis:analyse",
        settings=settings("promise", design={"slack": config["budget"]["slack"]}, spec=spec_of("budget")),

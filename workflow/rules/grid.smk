use rule step as grid with:
    input:
        shards=shards("grid"),
        escalated=escalations("grid"),
    output:
        "results/{run}grid.csv",
    log:
        "logs/{run}grid.log",
    params:
        function="shared.cells:aggregate",


use rule step as table4 with:
    input:
        grid="results/{run}grid.csv",
    output:
        shown("results/{run}table4.csv", "grid"),
    log:
        "logs/{run}table4.log",
    params:
        function="grid.analysis:table",
        settings=settings("audit"),


use rule step as grid_summary with:
    input:
        grid="results/{run}grid.csv",
        table="results/{run}table4.csv",
    output:
        shown("results/{run}grid_summary.csv", "grid"),
    log:
        "logs/{run}grid_summary.log",
    params:
        function="grid.analysis:summary",


use rule step as table4_typeset with:
    input:
        audit="results/{run}table4.csv",
        budget="results/{run}budget.csv",
        summary="results/{run}budget_summary.csv",
        pairs="results/{run}pairs_correlations.csv",
    output:
        markdown="results/{run}table4.md",
        latex="results/{run}table4.tex",
    log:
        "logs/{run}table4_typeset.log",
    params:
        function="grid.typeset:typeset",
        settings=settings(names=arm_names("grid") | arm_names("budget")),


use rule step as figure1 with:
    input:
        grid="results/{run}grid.csv",
        table="results/{run}table4.csv",
    output:
        figure("results/{run}figures/figure1", "grid"),
    log:
        "logs/{run}figure1.log",
    params:
        function="grid.figure:region_and_audit",
        settings=settings(names=arm_names("grid")),

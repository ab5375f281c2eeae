use rule step as stratified_cells with:
    input:
        shards=shards("stratified_grid"),
    output:
        "results/stratified/cells.csv",
    log:
        "logs/stratified/cells.log",
    params:
        function="shared.cells:aggregate",


use rule step as stratified_audit with:
    input:
        grid="results/stratified/cells.csv",
    output:
        shown("results/stratified/stratified_audit.csv", "stratified"),
    log:
        "logs/stratified/audit.log",
    params:
        function="stratified.analysis:grid_audit",
        settings=settings("audit"),


use rule step as stratified_labels with:
    input:
        shards=shards("stratified_labels"),
    output:
        onsets=shown("results/stratified/stratified_onsets.csv", "stratified"),
        surplus=shown("results/stratified/stratified_surplus.csv", "stratified"),
    log:
        "logs/stratified/labels.log",
    params:
        function="stratified.analysis:labels",


use rule step as stratified_breakage with:
    input:
        shards=shards("stratified_breakage"),
    output:
        shown("results/stratified/stratified_breakage.csv", "stratified"),
    log:
        "logs/stratified/breakage.log",
    params:
        function="stratified.analysis:breakage",


use rule step as stratified_boundary with:
    output:
        shown("results/stratified/stratified_boundary.csv", "stratified"),
    log:
        "logs/stratified/boundary.log",
    resources:
        mem_mb=memory(250),
        runtime=minutes(5),
    params:
        function="stratified.boundary:table",
        settings=settings("run", delta=config["promise"]["delta"], **config["stratified"]["boundary"]),


use rule step as stratified_enumeration with:
    output:
        shown("results/stratified/stratified_enumeration.csv", "stratified"),
    log:
        "logs/stratified/enumeration.log",
    params:
        function="stratified.enumeration:table",
        settings=settings("run", **config["stratified"]["enumeration"]),


use rule step as stratified_figure with:
    input:
        grid="results/stratified/cells.csv",
        onsets="results/stratified/stratified_onsets.csv",
        surplus="results/stratified/stratified_surplus.csv",
        breakage="results/stratified/stratified_breakage.csv",
    output:
        figure("results/stratified/stratified_figure", "stratified"),
    log:
        "logs/stratified/figure.log",
    params:
        function="stratified.figure:draw",
        settings=settings("promise"),


rule stratified:
    input:
        "results/stratified/stratified_figure.png",
        expand(
            "results/stratified/stratified_{table}.csv",
            table=["onsets", "audit", "surplus", "breakage", "boundary", "enumeration"],
        ),

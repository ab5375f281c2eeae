rule shield:
    input:
        expand(
            "results/shield/{table}.csv",
            table=["games", "summary", "attribution", "leading_rows", "extensions", "samples", "rollouts"],
        ),
        expand("results/shield/shield_{figure}.png", figure=["sweep", "causes", "remedies"]),


use rule step as shield_sweep with:
    input:
        code=code("reproduction.studies.shield.sweep"),
    output:
        "results/shield/work/sweep_{game}.json.gz",
    log:
        "logs/shield/sweep_{game}.log",
    params:
        function="sweep",
        settings=shield_settings("sweep"),


use rule step as shield_summary with:
    input:
        code=code("reproduction.studies.shield.tables"),
        parts=expand("results/shield/work/sweep_{game}.json.gz", game=config["shield"]["games"]),
    output:
        games=shown("results/shield/games.csv", "shield"),
        summary=shown("results/shield/summary.csv", "shield"),
        costs="results/shield/costs.csv",
    log:
        "logs/shield/summary.log",
    params:
        function="gather",


use rule step as shield_attribution with:
    input:
        code=code("reproduction.studies.shield.attribution"),
    output:
        attribution=shown("results/shield/attribution.csv", "shield"),
        leading_rows=shown("results/shield/leading_rows.csv", "shield"),
        critical_rows="results/shield/critical_rows.csv",
    log:
        "logs/shield/attribution.log",
    params:
        function="attribute",
        settings=shield_settings("attribution"),


use rule step as shield_extensions with:
    input:
        code=code("reproduction.studies.shield.extensions"),
    output:
        shown("results/shield/extensions.csv", "shield"),
    log:
        "logs/shield/extensions.log",
    params:
        function="demands",
        settings=shield_settings("extensions"),


use rule step as shield_search with:
    input:
        code=code("reproduction.studies.shield.extensions"),
    output:
        "results/shield/work/search_{sets}_{seed}.json.gz",
    log:
        "logs/shield/search_{sets}_{seed}.log",
    params:
        function="samples_needed",
        settings=shield_settings("search"),


use rule step as shield_samples with:
    input:
        code=code("reproduction.studies.shield.tables"),
        parts=expand(
            "results/shield/work/search_{sets}_{seed}.json.gz",
            sets=["weissman", "binomial", "pooled"],
            seed=config["shield"]["search_seeds"],
        ),
    output:
        samples=shown("results/shield/samples.csv", "shield"),
        searches="results/shield/searches.csv",
    log:
        "logs/shield/samples.log",
    params:
        function="samples",


use rule step as shield_rollouts with:
    input:
        code=code("reproduction.studies.shield.rollouts"),
    output:
        shown("results/shield/rollouts.csv", "shield"),
    log:
        "logs/shield/rollouts.log",
    params:
        function="rollouts",
        settings=shield_settings("rollouts"),


use rule step as shield_sweep_figure with:
    input:
        code=code("reproduction.studies.shield.figure"),
        summary="results/shield/summary.csv",
    output:
        figure("results/shield/shield_sweep", "shield"),
    log:
        "logs/shield/sweep_figure.log",
    params:
        function="sweep",


use rule step as shield_causes with:
    input:
        code=code("reproduction.studies.shield.figure"),
        attribution="results/shield/attribution.csv",
    output:
        figure("results/shield/shield_causes", "shield"),
    log:
        "logs/shield/causes.log",
    params:
        function="causes",


use rule step as shield_remedies with:
    input:
        code=code("reproduction.studies.shield.figure"),
        samples="results/shield/samples.csv",
        rollouts="results/shield/rollouts.csv",
    output:
        figure("results/shield/shield_remedies", "shield"),
    log:
        "logs/shield/remedies.log",
    params:
        function="remedies",

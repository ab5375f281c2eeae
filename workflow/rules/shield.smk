rule shield:
    input:
        expand(
            "results/shield/{table}.csv",
            table=["games", "summary", "attribution", "leading_rows", "extensions", "samples", "rollouts"],
        ),
        expand("results/shield/shield_{figure}.png", figure=["sweep", "causes", "remedies"]),


use rule step as shield_sweep with:
    output:
        "results/shield/work/sweep_{game}.json.gz",
    log:
        "logs/shield/sweep_{game}.log",
    params:
        function="shield.sweep:sweep",
        settings=shield_settings("sweep"),


use rule step as shield_summary with:
    input:
        parts=expand("results/shield/work/sweep_{game}.json.gz", game=config["shield"]["games"]),
    output:
        games=shown("results/shield/games.csv", "shield"),
        summary=shown("results/shield/summary.csv", "shield"),
        costs="results/shield/costs.csv",
    log:
        "logs/shield/summary.log",
    params:
        function="shield.tables:gather",


use rule step as shield_attribution with:
    output:
        attribution=shown("results/shield/attribution.csv", "shield"),
        leading_rows=shown("results/shield/leading_rows.csv", "shield"),
        critical_rows="results/shield/critical_rows.csv",
    log:
        "logs/shield/attribution.log",
    params:
        function="shield.attribution:attribute",
        settings=shield_settings("attribution", "run"),


use rule step as shield_extensions with:
    output:
        shown("results/shield/extensions.csv", "shield"),
    log:
        "logs/shield/extensions.log",
    params:
        function="shield.extensions:demands",
        settings=shield_settings("extensions", "run"),


use rule step as shield_search with:
    output:
        "results/shield/work/search_{seed}.json.gz",
    log:
        "logs/shield/search_{seed}.log",
    params:
        function="shield.extensions:samples_needed",
        settings=shield_settings("search", "run", sets=config["shield"]["search_sets"]),


use rule step as shield_samples with:
    input:
        parts=expand(
            "results/shield/work/search_{seed}.json.gz",
            seed=config["shield"]["search_seeds"],
        ),
    output:
        samples=shown("results/shield/samples.csv", "shield"),
        searches="results/shield/searches.csv",
    log:
        "logs/shield/samples.log",
    params:
        function="shield.tables:samples",


use rule step as shield_rollouts with:
    output:
        shown("results/shield/rollouts.csv", "shield"),
    log:
        "logs/shield/rollouts.log",
    params:
        function="shield.rollouts:rollouts",
        settings=shield_settings("rollouts", "run"),


use rule step as shield_sweep_figure with:
    input:
        summary="results/shield/summary.csv",
    output:
        figure("results/shield/shield_sweep", "shield"),
    log:
        "logs/shield/sweep_figure.log",
    params:
        function="shield.figure:sweep",


use rule step as shield_causes with:
    input:
        attribution="results/shield/attribution.csv",
    output:
        figure("results/shield/shield_causes", "shield"),
    log:
        "logs/shield/causes.log",
    params:
        function="shield.figure:causes",


use rule step as shield_remedies with:
    input:
        samples="results/shield/samples.csv",
        rollouts="results/shield/rollouts.csv",
    output:
        figure("results/shield/shield_remedies", "shield"),
    log:
        "logs/shield/remedies.log",
    params:
        function="shield.figure:remedies",

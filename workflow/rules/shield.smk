include: "../shield.smk"


rule shield:
    input:
        expand(
            "results/shield/{table}.csv",
            table=["games", "summary", "attribution", "leading_rows", "extensions", "samples", "rollouts"],
        ),
        expand("results/shield/shield_{figure}.png", figure=["sweep", "causes", "remedies"]),


use rule step as shield_sweep with:
    input:
        code=code("shield.study.sweep"),
    output:
        "results/shield/work/sweep_{game}.json.gz",
    log:
        "logs/shield/sweep_{game}.log",
    params:
        function="sweep",
        settings=shield_settings("sweep"),


use rule step as shield_summary with:
    input:
        code=code("shield.study.tables"),
        parts=expand("results/shield/work/sweep_{game}.json.gz", game=config["shield"]["games"]),
    output:
        games=shield_shown("games"),
        summary=shield_shown("summary"),
        costs="results/shield/costs.csv",
    log:
        "logs/shield/summary.log",
    params:
        function="gather",


use rule step as shield_attribution with:
    input:
        code=code("shield.study.attribution"),
    output:
        attribution=shield_shown("attribution"),
        leading_rows=shield_shown("leading_rows"),
        critical_rows="results/shield/critical_rows.csv",
    log:
        "logs/shield/attribution.log",
    params:
        function="attribute",
        settings=shield_settings("attribution"),


use rule step as shield_extensions with:
    input:
        code=code("shield.study.extensions"),
    output:
        shield_shown("extensions"),
    log:
        "logs/shield/extensions.log",
    params:
        function="demands",
        settings=shield_settings("extensions"),


use rule step as shield_search with:
    input:
        code=code("shield.study.extensions"),
    output:
        "results/shield/work/search_{sets}_{seed}.json.gz",
    log:
        "logs/shield/search_{sets}_{seed}.log",
    params:
        function="samples_needed",
        settings=shield_settings("search"),


use rule step as shield_samples with:
    input:
        code=code("shield.study.tables"),
        parts=expand(
            "results/shield/work/search_{sets}_{seed}.json.gz",
            sets=["weissman", "binomial", "pooled"],
            seed=config["shield"]["search_seeds"],
        ),
    output:
        samples=shield_shown("samples"),
        searches="results/shield/searches.csv",
    log:
        "logs/shield/samples.log",
    params:
        function="samples",


use rule step as shield_rollouts with:
    input:
        code=code("shield.study.rollouts"),
    output:
        shield_shown("rollouts"),
    log:
        "logs/shield/rollouts.log",
    params:
        function="rollouts",
        settings=shield_settings("rollouts"),


use rule step as shield_sweep_figure with:
    input:
        code=code("shield.study.figures"),
        summary="results/shield/summary.csv",
    output:
        figure("results/shield/shield_sweep", "Shields"),
    log:
        "logs/shield/sweep_figure.log",
    params:
        function="sweep",


use rule step as shield_causes with:
    input:
        code=code("shield.study.figures"),
        attribution="results/shield/attribution.csv",
    output:
        figure("results/shield/shield_causes", "Shields"),
    log:
        "logs/shield/causes.log",
    params:
        function="causes",


use rule step as shield_remedies with:
    input:
        code=code("shield.study.figures"),
        samples="results/shield/samples.csv",
        rollouts="results/shield/rollouts.csv",
    output:
        figure("results/shield/shield_remedies", "Shields"),
    log:
        "logs/shield/remedies.log",
    params:
        function="remedies",

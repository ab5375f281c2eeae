rule replicate:
    input:
        "results/figures/figure_replication.png",
        "results/findings.csv",


use rule step as seed_claims with:
    input:
        map_paths=[MAP["paper"]],
        result_paths=seed_results,
    output:
        "results/seeds/{seed,\\d+}/claims.json",
    log:
        "logs/seeds/{seed}/claims.log",
    params:
        function="claims.steps:seed_values",


use rule step as replication with:
    input:
        map_paths=[MAP["paper"]],
        seeds=expand(
            "results/seeds/{seed}/claims.json",
            seed=[config["replication"]["first_seed"] + index for index in range(config["replication"]["seeds"])],
        ),
    output:
        table="results/replication.csv",
        findings=shown("results/findings.csv", "replicate"),
    log:
        "logs/replication.log",
    params:
        function="replicate.analysis:analyse",


use rule step as figure_replication with:
    input:
        table="results/replication.csv",
    output:
        figure("results/figures/figure_replication", "replicate"),
    log:
        "logs/figure_replication.log",
    params:
        function="replicate.figure:draw",
        settings=settings(headlines=config["replication"]["headlines"]),

rule replicate:
    input:
        "results/figures/figure_replication.png",
        "results/findings.csv",


use rule step as seed_claims with:
    input:
        code=code("reproduction.claims.steps"),
        map_paths=[MAP["paper"]],
        result_paths=seed_results,
    output:
        "results/seeds/{seed,\\d+}/claims.json",
    log:
        "logs/seeds/{seed}/claims.log",
    params:
        function="seed_values",


use rule step as replication with:
    input:
        code=code("reproduction.studies.replicate.analysis"),
        map_paths=[MAP["paper"]],
        seeds=[
            f"results/seeds/{config['replication']['first_seed'] + index}/claims.json"
            for index in range(config["replication"]["seeds"])
        ],
    output:
        table="results/replication.csv",
        findings=shown("results/findings.csv", "replicate"),
    log:
        "logs/replication.log",
    params:
        function="analyse",


use rule step as figure_replication with:
    input:
        code=code("reproduction.studies.replicate.figure"),
        table="results/replication.csv",
    output:
        figure("results/figures/figure_replication", "replicate"),
    log:
        "logs/figure_replication.log",
    params:
        function="draw",
        settings=settings(headlines=config["replication"]["headlines"]),

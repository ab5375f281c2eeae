# Studies whose designs are users' own files.


rule studies:
    input:
        expand("results/studies/{name}.csv", name=config["studies"]),


use rule step as own_study with:
    input:
        shards=shards(),
    output:
        "results/{run}{study,studies/[\\w-]+}.csv",
    log:
        "logs/{run}{study}/table.log",
    params:
        function="own.analysis:table",
        settings=settings(design=lambda wildcards: block(wildcards.study)["design"]),

# The steps that every simulated study shares.


use rule step as worlds with:
    output:
        "results/{run}work/{study}/worlds.json.gz",
    log:
        "logs/{run}{study}/worlds.log",
    params:
        function="engine.design:make_worlds",
        settings=settings("run", "promise", design=design, specs=world_specs),


use rule step as seeds with:
    input:
        worlds="results/{run}work/{study}/worlds.json.gz",
        earlier=earlier,
    output:
        "results/{run}work/{study}/seeds.json.gz",
    log:
        "logs/{run}{study}/seeds.log",
    params:
        function="engine.design:spawn_seeds",
        settings=settings("run", "promise", "shortcuts", design=design, specs=world_specs),


use rule step as shard with:
    input:
        worlds="results/{run}work/{study}/worlds.json.gz",
        seeds="results/{run}work/{study}/seeds.json.gz",
    output:
        "results/{run}work/{study}/shard_{shard}_of_{shards}.json.gz",
    log:
        "logs/{run}{study}/shard_{shard}_of_{shards}.log",
    resources:
        # Shards take up to 130 MB and 30 seconds.
        mem_mb=memory(250),
        runtime=minutes(5),
    params:
        function="engine.tasks:run_shard",
        settings=settings("run", "promise", "shortcuts"),


use rule step as escalation with:
    input:
        worlds="results/{run}work/{study}/worlds.json.gz",
        seeds="results/{run}work/{study}/seeds.json.gz",
        shards=shards(),
    output:
        "results/{run}work/{study}/escalated.json.gz",
    log:
        "logs/{run}{study}/escalation.log",
    params:
        function="engine.escalation:escalate",
        settings=settings("run", "promise", escalation=lambda wildcards: block(wildcards.study)["escalation"]),

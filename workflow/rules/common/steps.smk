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
        settings=settings("run", "promise", design=design, specs=world_specs),


use rule step as quick_trial with:
    output:
        "results/work/arms/{name}.json",
    log:
        "logs/arms/{name}.log",
    priority: 100
    params:
        function="engine.quick_trial:try_arm",
        settings=settings(entry=lambda wildcards: ARM_FILES[wildcards.name]),


use rule step as shard with:
    input:
        tried,
        worlds="results/{run}work/{study}/worlds.json.gz",
        seeds="results/{run}work/{study}/seeds.json.gz",
    output:
        "results/{run}work/{study}/{arm}shard_{shard}_of_{shards}.json.gz",
    log:
        "logs/{run}{study}/{arm}shard_{shard}_of_{shards}.log",
    resources:
        # Shards of the built-in arms take up to 130 MB and 30 seconds.
        mem_mb=memory(250),
        runtime=lambda wildcards, attempt: minutes(60 if wildcards.arm else 5)(wildcards, attempt),
    params:
        function="engine.tasks:run_shard",
        settings=settings("run", "shortcuts", "promise", arms=arms_of),


use rule step as escalation with:
    input:
        worlds="results/{run}work/{study}/worlds.json.gz",
        seeds="results/{run}work/{study}/seeds.json.gz",
        shards=lambda wildcards: shard_files(wildcards.study, wildcards.run, wildcards.arm),
    output:
        "results/{run}work/{study}/{arm}escalated.json.gz",
    log:
        "logs/{run}{study}/{arm}escalation.log",
    params:
        function="engine.escalation:escalate",
        settings=settings(
            "run",
            "shortcuts",
            "promise",
            arms=arms_of,
            escalation=lambda wildcards: block(wildcards.study)["escalation"],
        ),


use rule step as escalation_followed with:
    input:
        tried,
        worlds="results/{run}work/{study}/worlds.json.gz",
        seeds="results/{run}work/{study}/seeds.json.gz",
        escalated=lambda wildcards: escalations(wildcards.study)(wildcards)[0],
    output:
        "results/{run}work/{study}/{arm}followed.json.gz",
    log:
        "logs/{run}{study}/{arm}followed.log",
    params:
        function="engine.escalation:follow",
        settings=settings("run", "shortcuts", "promise", arms=arms_of),

# The rule that all others derive from, and the steps that every simulated study shares.


rule step:
    log:
        "logs/step.log",
    conda:
        str(ROOT / "environment.yml")
    threads: 1
    resources:
        # Plans, analyses and figures take up to 260 MB and 25 seconds, as the last line of each log shows.
        mem_mb=memory(400),
        runtime=minutes(2),
    params:
        python=lambda wildcards, threads: sys.executable,
        script=lambda wildcards, threads: str(ROOT / "scripts" / "step.py"),
        call=call,
        function="",
        settings=settings(),
    shell:
        "printf '%s\\n' {params.call:q} {params.settings:q} "
        "| {params.python:q} {params.script:q} {params.function:q} 2> {log:q}"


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


# With a limit on the rate of jobs, Snakemake 9.27 starts one more polling loop for each finished job, and these soon fill a
# core. No option lifts its default of 100 a second, which our jobs never reach. A stricter limit of the user's is kept.
onstart:
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and limit.max_jobs >= 100 * limit.timespan:
        workflow.scheduler.job_rate_limiter = None

# From questions to scored pools, and on to their audit. No other target reaches these rules.

import os


wildcard_constraints:
    workload=r"[\w-]+",
    pool="|".join(POOLS),


rule scoring:
    input:
        expand("results/scoring/{name}/{file}", name=config["workload"], file=[*AUDIT_RESULTS, "verdict.png"]),


# The output is a receipt, and not the corpus, because Snakemake deletes a job's outputs before it runs it again.
use rule step as corpus with:
    output:
        "results/scoring/receipts/{corpus}.receipt.json",
    log:
        "logs/scoring/receipts/{corpus}.log",
    localrule: True
    params:
        function="real.fetch:obtain",
        settings=settings(file=published_corpus),


use rule step as authors_prompt with:
    output:
        "results/scoring/receipts/authors_prompt.json",
    log:
        "logs/scoring/receipts/authors_prompt.log",
    localrule: True
    params:
        function="scoring.authors:prompt",
        settings=settings(
            file=outside_file("cache_pipeline.py", SCORING["authors"]["prompt_url"]),
            sha256=SCORING["authors"]["prompt_sha256"],
        ),


use rule step as questions with:
    input:
        unpack(corpus_of),
        unpack(wording_of),
    output:
        "results/scoring/{workload}/work/{pool}_questions.json.gz",
    log:
        "logs/scoring/{workload}/{pool}_questions.log",
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    params:
        function="scoring.questions:draw",
        settings=settings("run", spec=selection_of, prompt=SCORING["prompt"], authors=authors_of),


# A shard takes all local cores, so that one copy of the model is loaded at a time.
use rule step as answers with:
    input:
        model_files,
        questions="results/scoring/{workload}/work/{pool}_questions.json.gz",
    output:
        "results/scoring/{workload}/work/{pool}_{shard}_of_{shards}.json.gz",
    log:
        "logs/scoring/{workload}/{pool}_{shard}_of_{shards}.log",
    threads: os.cpu_count()
    resources:
        mem_mb=memory(24000),
        runtime=minutes(240),
    params:
        function="scoring.answers:answer_shard",
        settings=settings(model=model_of, batch_size=SCORING["batch_size"], kept="results/scoring/kept"),


use rule step as pool with:
    input:
        questions="results/scoring/{workload}/work/{pool}_questions.json.gz",
        shards=answer_shards,
    output:
        "results/scoring/{workload}/{pool}.csv",
    log:
        "logs/scoring/{workload}/{pool}.log",
    resources:
        mem_mb=memory(1500),
        runtime=minutes(5),
    params:
        function="scoring.grading:write_pool",
        settings=settings(least_f1=SCORING["least_f1"]),


use rule step as verdict with:
    input:
        audits=["results/scoring/{workload}/pool_audit.csv"],
    output:
        figure("results/scoring/{workload}/verdict", "scoring"),
    log:
        "logs/scoring/{workload}/verdict.log",
    params:
        function="real.figure:claims",
        settings=settings(names=lambda wildcards: [wildcards.workload], promise=REAL["promise"]),

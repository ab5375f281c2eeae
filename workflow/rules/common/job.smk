# The rule that all others derive from.


rule step:
    log:
        "logs/step.log",
    conda:
        str(CONDA_ENVIRONMENT)
    threads: 1
    resources:
        # Plans, analyses and figures take up to 260 MB and 25 seconds, as the last line of each log shows.
        mem_mb=memory(400),
        runtime=minutes(2),
    params:
        python=lambda wildcards, input: "python" if IN_CONDA else sys.executable,
        script=lambda wildcards, input: str(ROOT / "scripts" / "step.py"),
        call=call,
        name="",  # origins.smk fills it in
        function="",
        settings=settings(),
    shell:
        "printf '%s\\n' {params.call:q} {params.settings:q} "
        "| {params.python:q} {params.script:q} {params.name:q} {params.function:q} 2> {log:q}"

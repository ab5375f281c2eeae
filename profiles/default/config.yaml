cores: all
scheduler: greedy
rerun-incomplete: true
# Progress only: a job's input list would name every library file behind it. workflow/rules/common/recovery.smk says why a job failed.
quiet: [rules, host]

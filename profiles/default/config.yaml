cores: all
scheduler: greedy
rerun-incomplete: true
show-failed-logs: true
quiet: [rules, host]  # progress and errors only; a job's input list would name every library file behind it

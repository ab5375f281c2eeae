cores: all
scheduler: greedy
rerun-incomplete: true
rerun-triggers: [mtime]  # turns off the other triggers; times do not count either, since results/origins/ decides
quiet: [rules, host]  # with `rules` quiet, floorcert.reproduction.workflow.progress gives the time left and any failure

"""One folder for each study. Its design, analysis and figure are separate files, so that a style edit reruns no simulation."""

"""This project's own certificates. docs/certificate.md has the proofs.

On counts, for a batch of replications at once. `certified` marks the policies that are certified together:

    certified = stratified.certified(source, target, stratified.refined(setting))  # assumes covariate shift
    certified = labelled.certified(labelled_target, target, setting)  # assumes nothing about a source
    refuse = assumption.contradicted(certified, source, labelled_target, stratified.refined(setting))
    choice = sequence.narrowest(certified)  # or floorcert.selection.widest

On a user's rows, `floorcert.certify` and `floorcert.plan` run the same functions.
"""

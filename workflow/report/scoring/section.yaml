title: Newly scored pools
text: The real-data audit is repeated here on questions that this run scored itself.

"""Learners' own MNIST networks: one run for each tab, trained in the background."""

"""Counts and smoothing, which training, the classifier and `discover` share."""

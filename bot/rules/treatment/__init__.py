"""Treatments, drips and the supplies that they use."""

"""Running an experiment, and the folder that records it."""

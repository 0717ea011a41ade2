"""From labelled solutions to metrics, intervals and tables."""

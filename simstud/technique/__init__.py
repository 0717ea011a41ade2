"""What a graph file is written against, and how one is found and loaded."""

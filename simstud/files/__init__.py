"""Read and write the files that users bring, however they were saved."""

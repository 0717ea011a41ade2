"""Problems, their codebooks, and the files they come from."""

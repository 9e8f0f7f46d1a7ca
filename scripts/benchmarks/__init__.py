"""The parts of scripts/bench: one module of jobs per family, and what times them."""

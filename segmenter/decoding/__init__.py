"""The compiled stages: scan, evidence, lattice, Viterbi. `decoder` runs them in turn."""

"""Students' results: which questions they reject, and how well the gate predicts that."""

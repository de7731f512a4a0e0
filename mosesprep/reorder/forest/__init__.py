"""A batch of trees as a table of nodes, and the kernels that apply rules to it."""

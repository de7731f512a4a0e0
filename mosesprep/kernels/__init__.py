"""What numba kernels share: decorators, array types, ragged arrays, hashing, bytes in and out."""

"""Compiled kernels' building blocks, large arrays, samples and linear algebra."""

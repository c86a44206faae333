"""Reductions, products, casts and linear algebra raise where numpy's do, and only there."""

import numpy as np

import xc

np.seterr(all="raise")


@xc.portable
def attempt(label, function):
    try:
        function()
        print(label, "passes")
    except FloatingPointError as error:
        print(label, error)


@xc.kernel
def run(values, matrix):
    narrow = np.zeros(3, np.float32)
    attempt("sum", lambda: values.sum())
    attempt("prod", lambda: values.prod())
    attempt("cumsum", lambda: values.cumsum())
    attempt("mean", lambda: values.mean())
    attempt("max", lambda: values.max())
    attempt("to int", lambda: values.astype(np.int32))
    attempt("to single", lambda: values.astype(np.float32))
    attempt("scalar to single", lambda: np.float32(values[0]))
    attempt("into single", lambda: np.add(values, 0.0, out=narrow))
    attempt("weak", lambda: narrow + float(values[0]))
    attempt("negative", lambda: -np.int8(-128))
    attempt("convolve", lambda: np.convolve(values, values))
    attempt("inv", lambda: np.linalg.inv(matrix))
    if abs(values[0]) > 1e-100:
        attempt("dot", lambda: np.dot(values, values))
        attempt("matmul", lambda: values @ values)
    attempt("in place", lambda: np.divide(values, 0.0, out=values))
    print(narrow.tolist(), values.tolist())


for row in ([1.0, 2.0, 3.0], [1e308, 1e308, 1.0], [np.inf, -np.inf, 0.0], [1e-200, 1e-200, 1.0], [np.nan, 1.0, 0.0]):
    run(np.array(row), np.array([[1e-200, 1.0], [1.0, 1e-200]]))

"""Linear algebra on single matrices. As in numpy, it is all computed in double precision."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, has_single_floats, is_constant, unsupported

from numpy._conversion import asarray
from numpy._creation import eye, zeros
from numpy._dtype import promote
from numpy._elementary import copysign, hypot, isfinite, sqrt
from numpy._errors import EVERY_KIND, INVALID, Watch, needs_watch
from numpy._loops import as_type
from numpy._ordering import argsort, sort
from numpy._products import diagonal
from numpy._reductions import mean_type, squared_size
from numpy._scalars import float64, int32

EPSILON = 1.1920929e-07 if has_single_floats() else 2.220446049250313e-16
# Jacobi's methods need about ten sweeps.
MOST_SWEEPS = 60


class LinAlgError(ValueError):
    pass


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: Const = False) -> Any:
    if needs_watch():
        with Watch("norm", doubted=EVERY_KIND):
            return norm(x, ord, axis, keepdims)
    array = as_type(asarray(x), mean_type(asarray(x)._type, None))
    if ord is None:
        return sqrt(squared_size(array).sum(axis, keepdims=keepdims))
    if isinstance(axis, tuple) or (axis is None and array.ndim != 1):
        if array.ndim != 2 or axis is not None or keepdims:
            unsupported("a matrix norm takes one matrix, and no axis or keepdims", "index the array first")
        return _matrix_norm(array, ord)
    if isinstance(ord, str):
        fail(ValueError, f"Invalid norm order '{ord}' for vectors")
    sizes = abs(array)
    if ord == 2:
        return norm(array, None, axis, keepdims)
    if not isfinite(ord):
        return sizes.max(axis, keepdims=keepdims) if ord > 0 else sizes.min(axis, keepdims=keepdims)
    if ord == 0:
        return (sizes != 0).sum(axis, sizes._type, keepdims=keepdims)
    return (sizes**ord).sum(axis, keepdims=keepdims) ** (1 / ord)


def _matrix_norm(matrix: Any, order: Any) -> Any:
    if order == "fro":
        return norm(matrix)
    if isinstance(order, str) or (abs(order) != 1 and abs(order) != 2 and isfinite(order)):
        fail(ValueError, "Invalid norm order for matrices.")
    sizes = svdvals(matrix) if abs(order) == 2 else abs(matrix).sum(0 if abs(order) == 1 else 1)
    return sizes.max() if order > 0 else sizes.min()


def _working_copy(a: Any) -> Any:
    matrix = asarray(a)
    if matrix.ndim != 2:
        unsupported("numpy.linalg takes only arrays of two dimensions", "loop over a stack of matrices")
    return matrix.astype(promote(matrix._type, float64))


def _square_copy(a: Any) -> Any:
    matrix = _working_copy(a)
    if len(matrix) != matrix.shape[1]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    return matrix


def _result_type(a: Any) -> Any:
    return mean_type(asarray(a)._type, None)


def _eliminate(matrix: Any, right: Any) -> Any:
    """Gauss's method with row pivoting, in place. It gives the determinant, or `None` at a pivot of zero."""
    determinant = matrix._type(1)
    for k in range(len(matrix)):
        pivot = k + int(abs(matrix[k:, k]).argmax())
        if not matrix[pivot, k]:
            return None
        if pivot != k:
            _swap(matrix[k], matrix[pivot])
            _swap(right[k], right[pivot])
            determinant = -determinant
        determinant *= matrix[k, k]
        for row in range(k + 1, len(matrix)):
            factor = matrix[row, k] / matrix[k, k]
            _subtract(matrix[row, k:], factor, matrix[k, k:])
            _subtract(right[row], factor, right[k])
    return determinant


def _swap(first: Any, second: Any) -> None:
    for index in range(len(first)):
        first[index], second[index] = second[index], first[index]


def _subtract(target: Any, factor: Any, source: Any) -> None:
    for index in range(len(target)):
        target._set(index, target._get(index) - factor * source._get(index))


def solve(a: Any, b: Any) -> Any:
    if needs_watch():
        with Watch("solve", EVERY_KIND & ~INVALID, INVALID):
            return solve(a, b)
    if asarray(b).ndim == 1:
        return solve(a, asarray(b)[:, None])[:, 0]
    matrix = _square_copy(a)
    right = _working_copy(asarray(b, promote(asarray(b)._type, matrix._type)))
    if len(right) != len(matrix):
        fail(ValueError, f"solve: the right side has {len(right)} rows, and the matrix {len(matrix)}")
    if _eliminate(matrix, right) is None:
        raise LinAlgError("Singular matrix")
    for k in range(len(matrix) - 1, -1, -1):
        right[k] /= matrix[k, k]
        for row in range(k):
            _subtract(right[row], matrix[row, k], right[k])
    return as_type(right, promote(_result_type(a), _result_type(b)))


def inv(a: Any) -> Any:
    return solve(a, eye(len(a), dtype=_result_type(a)))


def det(a: Any) -> Any:
    if needs_watch():
        with Watch("det", doubted=EVERY_KIND):
            return det(a)
    matrix = _square_copy(a)
    determinant = _eliminate(matrix, zeros((len(matrix), 0), matrix._type))
    return _result_type(a)(0) if determinant is None else _result_type(a)(determinant)


def matrix_power(a: Any, n: Const) -> Any:
    base = asarray(a)
    _square_copy(base)
    if n < 0:
        if base._type._kind not in "fc" and not is_constant(n):
            fail(ValueError, "xc fixes an array's dtype at compile time: convert the matrix to float first")
        base = inv(base)
    result, remaining = eye(len(base), dtype=base._type), abs(n)
    while remaining:
        if remaining & 1:
            result = result @ base
        remaining >>= 1
        if remaining:
            base = base @ base
    return result


def cholesky(a: Any, /) -> Any:
    if needs_watch():
        with Watch("cholesky", EVERY_KIND):
            return cholesky(a)
    lower = _square_copy(a)
    for k in range(len(lower)):
        lower[k:, k] -= lower[k:, :k] @ lower[k, :k].conj()
        if not lower[k, k].real > 0:
            raise LinAlgError("Matrix is not positive definite")
        lower[k:, k] /= sqrt(lower[k, k].real)
        lower[:k, k] = 0
    return as_type(lower, _result_type(a))


def _rotation(first: Any, second: Any, coupling: Any) -> Any:
    """The cosine and sine that make a symmetric matrix of two rows diagonal."""
    ratio = (second - first) / (2.0 * coupling)
    tangent = copysign(1.0, ratio) / (abs(ratio) + hypot(1.0, ratio))
    cosine = 1.0 / hypot(1.0, tangent)
    return cosine, cosine * tangent


def _rotate(rows: Any, i: int, j: int, cosine: Any, sine: Any) -> None:
    for k in range(rows.shape[1]):
        x, y = rows[i, k], rows[j, k]
        rows[i, k], rows[j, k] = cosine * x - sine * y, sine * x + cosine * y


def _real_copy(a: Any) -> Any:
    if asarray(a)._type._kind == "c":
        unsupported("this function of numpy.linalg is not supported for complex numbers", "use a real matrix")
    return _working_copy(a)


def eigvalsh(a: Any) -> Any:
    if needs_watch():
        with Watch("eigvalsh", EVERY_KIND):
            return eigvalsh(a)
    matrix = _square_copy(_real_copy(a))
    for k in range(len(matrix)):
        matrix[k, k + 1 :] = matrix[k + 1 :, k]
    negligible = EPSILON * EPSILON * norm(matrix)
    for _ in range(MOST_SWEEPS):
        settled = True
        for i in range(len(matrix)):
            for j in range(i):
                if not abs(matrix[i, j]) <= negligible:
                    cosine, sine = _rotation(matrix[i, i], matrix[j, j], matrix[i, j])
                    _rotate(matrix, i, j, cosine, sine)
                    _rotate(matrix.T, i, j, cosine, sine)
                    matrix[i, j] = matrix[j, i] = 0.0
                    settled = False
        if settled:
            return as_type(sort(diagonal(matrix)), _result_type(a))
    raise LinAlgError("Eigenvalues did not converge")


def _decompose(a: Any) -> Any:
    """Rotates the columns until they are orthogonal. It gives them as rows, their lengths, and the rotation."""
    if needs_watch():
        with Watch("svd", EVERY_KIND):
            return _decompose(a)
    rows = _real_copy(a).T
    rotation, negligible = eye(len(rows)), (EPSILON * EPSILON * norm(rows)) ** 2
    for _ in range(MOST_SWEEPS):
        settled = True
        for i in range(len(rows)):
            for j in range(i):
                first, second, coupling = rows[i] @ rows[i], rows[j] @ rows[j], rows[i] @ rows[j]
                if not abs(coupling) <= 4.0 * EPSILON * sqrt(first * second) + negligible:
                    cosine, sine = _rotation(first, second, coupling)
                    _rotate(rows, i, j, cosine, sine)
                    _rotate(rotation, i, j, cosine, sine)
                    settled = False
        if settled:
            lengths = norm(rows, None, 1)
            order = argsort(-lengths)[: min(rows.shape)]
            return rows[order], lengths[order], rotation[order]
    raise LinAlgError("SVD did not converge")


def svdvals(x: Any, /) -> Any:
    return as_type(_decompose(x)[1], _result_type(x))


def cond(x: Any) -> Any:
    if needs_watch():
        with Watch("cond", EVERY_KIND):
            return cond(x)
    values = svdvals(x)
    return values[0] / values[-1]


def _pseudo_inverse(a: Any, cutoff: float) -> Any:
    rows, lengths, rotation = _decompose(a)
    rank = int((lengths > cutoff * lengths[0]).sum()) if len(lengths) else 0
    return (rotation[:rank].T / lengths[:rank] ** 2) @ rows[:rank], rank, lengths


def pinv(a: Any, rcond: Any = None) -> Any:
    return as_type(_pseudo_inverse(a, 1e-15 if rcond is None else float(rcond))[0], _result_type(a))


def lstsq(a: Any, b: Any, rcond: Any = None) -> Any:
    if needs_watch():
        with Watch("lstsq", EVERY_KIND):
            return lstsq(a, b, rcond)
    matrix, right = asarray(a), asarray(b)
    if len(matrix) != len(right):
        raise LinAlgError("Incompatible dimensions")
    cutoff = EPSILON * max(matrix.shape) if rcond is None else EPSILON if rcond < 0 else float(rcond)
    inverse, rank, values = _pseudo_inverse(matrix, cutoff)
    solution, scalar = inverse @ right, promote(_result_type(a), _result_type(b))
    residuals = asarray(squared_size(right - matrix @ solution).sum(0)).ravel()
    if rank < matrix.shape[1] or len(matrix) <= rank:
        residuals = residuals[:0]
    size_type = scalar(0).real.dtype.type
    return as_type(solution, scalar), as_type(residuals, size_type), int32(rank), as_type(values, size_type)


def eigh(a: Any) -> Any:
    return eigvalsh(a), _Eigenvectors()


def eig(*arguments: Any, **keywords: Any) -> Any:
    unsupported("eigenvectors and singular vectors are not supported", "eigvalsh() and svdvals() give the values")


svd = eig


class _Eigenvectors:
    """Their signs would not be LAPACK's, so they can only be ignored."""

    def __getattr__(self, name: str) -> Any:
        eig()

    def __getitem__(self, *arguments: Any) -> Any:
        eig()

    __iter__ = __getitem__
    __len__ = __getitem__
    __repr__ = __getitem__
    __eq__ = __getitem__

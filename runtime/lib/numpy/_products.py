"""Products of vectors and matrices."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import cold, mistake, split, tuple_concat, unsupported

from numpy._arithmetic import multiply
from numpy._array import new_array, read_only
from numpy._axes import Axis, common_shape, filled, is_valid, shape_text, stretched
from numpy._conversion import asarray
from numpy._dtype import promote
from numpy._errors import EVERY_KIND, UNDER, Watch, needs_watch
from numpy._joining import stack
from numpy._loops import check_output, check_result, elsewhere, fill, refuse_shapes, shapes_text
from numpy._shaping import elements

SIGNATURE = "gufunc signature (n?,k),(k,m?)->(n?,m?)"
UNACCEPTABLE = "output array is not acceptable (must have the right datatype, number of dimensions, and be a C-Array)"


def lane_product(first: Any, second: Any) -> Any:
    scalar = promote(first._type, second._type)
    total = scalar._convert(0)
    for index in range(len(first)):
        total += scalar._cast(first._get(index)) * scalar._cast(second._get(index))
    return total


def contracted(first: Any, second: Any, out: Any = None) -> Any:
    """Sums the products along the last axis of both, and broadcasts the others. `out` shares no memory with them."""
    if first.ndim == 1 and second.ndim == 1 and out is None:
        return lane_product(first, second)
    shape = common_shape(first.shape[:-1], second.shape[:-1])
    if not is_valid(shape):
        refuse_shapes(shapes_text((first, second)))
    if out is None:
        out = new_array(promote(first._type, second._type), shape)
    elif out.ndim != len(shape):
        mistake(ValueError, UNACCEPTABLE)
    elif out.shape != shape:
        fail(ValueError, "output array has wrong dimensions")
    fill(out, lane_product, (lanes_over(first, shape), lanes_over(second, shape)))
    return out


def lanes_over(array: Any, shape: Any) -> Any:
    return array._with_axes(tuple_concat(stretched(array._axes[:-1], shape), array._axes[-1:]))


def crossed(first: Any, second: Any, out: Any) -> Any:
    """Every lane of one with every lane of the other."""
    gap = filled(second._axes[1:], Axis(1, 0))
    return contracted(
        first._with_axes(tuple_concat(tuple_concat(first._axes[:-1], gap), first._axes[-1:])), second, out
    )


def columns(array: Any) -> Any:
    return array._with_axes(tuple_concat(array._axes[:-2], array._axes[-2:][::-1]))


def dot(a: Any, b: Any, out: Any = None) -> Any:
    return array_dot(asarray(a), asarray(b), out)


@split
def array_dot(first: Any, second: Any, out: Any) -> Any:
    if needs_watch():
        with Watch("dot", doubted=UNDER):
            return array_dot(first, second, out)
    if out is not None:
        check_output(out)
        if out._type is not promote(first._type, second._type) or not out._is_contiguous():
            fail(ValueError, UNACCEPTABLE)
    if first.ndim == 0 or second.ndim == 0:
        return multiply(first, second, out)
    if first.shape[-1] != columns(second).shape[-1]:
        refuse_alignment(first.shape, second.shape)
    return crossed(elsewhere(first, out), columns(elsewhere(second, out)), out)


def inner(a: Any, b: Any, /) -> Any:
    if needs_watch():
        with Watch("inner", doubted=EVERY_KIND):
            return inner(a, b)
    return dot(a, columns(asarray(b)))


def vdot(a: Any, b: Any, /) -> Any:
    if needs_watch():
        with Watch("vdot", EVERY_KIND):
            return vdot(a, b)
    return dot(elements(asarray(a)).conjugate(), elements(asarray(b)))


def outer(a: Any, b: Any, out: Any = None) -> Any:
    return multiply(elements(asarray(a))[:, None], elements(asarray(b)), out)


def matmul(x1: Any, x2: Any, /, out: Any = None) -> Any:
    if out is not None:
        check_output(out)
    return array_matmul(elsewhere(asarray(x1), out), elsewhere(asarray(x2), out), out)


@split
def array_matmul(first: Any, second: Any, out: Any) -> Any:
    if needs_watch():
        with Watch("matmul", doubted=UNDER):
            return array_matmul(first, second, out)
    if first.ndim == 0 or second.ndim == 0:
        mistake(ValueError, "matmul: Input operand does not have enough dimensions")
    if out is not None:
        check_result("matmul", promote(first._type, second._type), out._type, "same_kind")
    second = columns(second)
    if first.shape[-1] != second.shape[-1]:
        refuse_core(second.shape[-1], first.shape[-1])
    if first.ndim == 1 or second.ndim == 1:
        return contracted(first, second, out)
    return contracted(first[..., None, :], second[..., None, :, :], out)


def kron(a: Any, b: Any) -> Any:
    first, second = asarray(a), asarray(b)
    if first.ndim == 1 and second.ndim == 1:
        return outer(first, second).ravel()
    if first.ndim != 2 or second.ndim != 2:
        unsupported("kron() takes two vectors or two matrices", "reshape them first")
    blocks = first[:, None, :, None] * second[:, None, :]
    return blocks.reshape(len(first) * len(second), first.shape[1] * second.shape[1])


def cross(a: Any, b: Any) -> Any:
    u, v = asarray(a), asarray(b)
    if min(u.shape[-1], v.shape[-1]) == 2 and max(u.shape[-1], v.shape[-1]) <= 3:
        stop_unsupported("cross() takes vectors of three elements: pad each with a zero")
    if u.shape[-1] != 3 or v.shape[-1] != 3:
        fail(ValueError, "cross() takes vectors of three elements")
    return stack([u[..., i] * v[..., j] - u[..., j] * v[..., i] for i, j in ((1, 2), (2, 0), (0, 1))], axis=-1)


def diagonal_view(matrix: Any, offset: int) -> Any:
    if matrix.ndim != 2:
        unsupported("a diagonal can be taken only of a matrix", "index the array down to two dimensions first")
    part = matrix[:, offset:] if offset >= 0 else matrix[-offset:]
    down, across = part._axes
    return part._with_axes((Axis(min(down.length, across.length), down.stride + across.stride),))


def diagonal(a: Any, offset: Any = 0) -> Any:
    return read_only(diagonal_view(asarray(a), to_index(offset)))


def trace(a: Any, offset: Any = 0) -> Any:
    return diagonal(a, offset).sum()


@cold
def refuse_alignment(first: Any, second: Any) -> NoReturn:
    axis = max(len(second) - 2, 0)
    fail(
        ValueError,
        f"shapes {shape_text(first)} and {shape_text(second)} not aligned: {first[-1]} (dim {len(first) - 1}) != "
        f"{second[axis]} (dim {axis})",
    )


@cold
def refuse_core(found: int, wanted: int) -> NoReturn:
    fail(
        ValueError,
        f"matmul: Input operand 1 has a mismatch in its core dimension 0, with {SIGNATURE} "
        f"(size {found} is different from {wanted})",
    )

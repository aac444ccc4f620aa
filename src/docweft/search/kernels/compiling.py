"""How kernels are compiled, and the structs in which they get their data.

Numba passes a tuple of arrays by value and counts references to each, which costs more than a whole
search step and makes compiling slow. A `Struct` is passed as one pointer instead. Kernels never allocate:
Python sizes every array beforehand.
"""

import sys
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

from docweft.runtime.jit import cached

Function = TypeVar("Function", bound=Callable[..., Any])
_jit: Callable[..., Any] = partial(cast(Any, numba.njit), error_model="numpy", no_cfunc_wrapper=True)


def kernel(function: Function) -> Function:
    """Compiles a function that only other kernels call."""
    return cast(Function, _jit(no_cpython_wrapper=True)(function))


def vector_kernel(function: Function) -> Function:
    """A kernel whose sums may be taken in any order, several at a time."""
    return cast(Function, _jit(no_cpython_wrapper=True, fastmath={"reassoc"})(function))


def entry_point(function: Function) -> Function:
    """Compiles a function that Python calls. It is cached on disk and releases the GIL."""
    return cached(_jit(nogil=True)(function))


class Struct:
    """Fields that Python and kernels share, declared by annotation and 0 until they are set.

    A field is an `int`, a `float`, an array, a struct or a list of structs. In a kernel, arrays and lists
    are bare pointers: they have no length, slices or negative indices.
    """

    _numba_type_: ClassVar["_StructType"]
    _layout: ClassVar[dict[str, tuple[int, Any]]]

    def __init_subclass__(cls) -> None:
        hints = {name: hint for name, hint in get_type_hints(cls).items() if not name.startswith("_")}
        cls._layout = {name: (slot, hint) for slot, (name, hint) in enumerate(hints.items())}
        home = Path(str(sys.modules[cls.__module__].__file__)).parent
        fields = {name: (slot, _numba_type(hint)) for name, (slot, hint) in cls._layout.items()}
        cls._numba_type_ = _StructType(f"{cls.__name__}_{_source_stamp(home):x}", fields)

    def __init__(self, **fields: Any) -> None:
        slots = np.zeros(len(self._layout), np.int64)
        vars(self).update(
            _address=slots.ctypes.data, _ints=slots.data, _floats=slots.view(np.float64).data, _lists={}
        )
        for name, value in fields.items():
            setattr(self, name, value)

    def __getattr__(self, name: str) -> Any:
        _, hint = found = self._layout.get(name, (0, None))
        if hint not in (int, float):
            raise AttributeError(name)
        return (self._ints if hint is int else self._floats)[found[0]]

    def __setattr__(self, name: str, value: Any) -> None:
        slot, hint = self._layout[name]
        if hint is int:
            self._ints[slot] = int(value)
        elif hint is float:
            self._floats[slot] = float(value)
        elif get_origin(hint) is list:
            vars(self)[name] = value
            self._lists[name] = np.array([member._address for member in value], np.int64)
            self._ints[slot] = self._lists[name].ctypes.data
        elif isinstance(value, Struct):
            vars(self)[name] = value
            self._ints[slot] = value._address
        else:
            vars(self)[name] = np.ascontiguousarray(value, _element_type(hint)).reshape(-1)
            self._ints[slot] = vars(self)[name].ctypes.data


@cache
def _source_stamp(home: Path) -> int:
    """Goes into the types' names, since Numba's cache misses changes in the files that a kernel calls."""
    here = Path(__file__).parent
    files = sorted({*here.glob("*.py"), *home.glob("*.py"), here.parent / "formulas.py"})
    return zlib.crc32(b"".join(file.read_bytes() for file in files))


@cache
def _element_type(hint: Any) -> type:
    """`np.int32` from `NDArray[np.int32]`."""
    last = get_args(hint)[-1]
    return _element_type(last) if get_args(last) else last


def _numba_type(hint: Any) -> types.Type:
    if hint in (int, float):
        return types.int64 if hint is int else types.float64
    if get_origin(hint) is list:
        return types.CPointer(get_args(hint)[0]._numba_type_)
    if get_origin(hint) is None:
        return hint._numba_type_
    return types.CPointer(numba.from_dtype(np.dtype(_element_type(hint))))


class _StructType(types.Type):
    def __init__(self, name: str, fields: dict[str, tuple[int, types.Type]]) -> None:
        self.fields = fields
        super().__init__(name)


register_model(_StructType)(models.OpaqueModel)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = _StructType

    def generic_resolve(self, struct: _StructType, name: str) -> Any:  # type: ignore[override]
        return struct.fields[name][1] if name in struct.fields else None


def _field_pointer(context: Any, builder: Any, struct: _StructType, address: Any, name: str) -> Any:
    slot, field = struct.fields[name]
    pointer = builder.gep(address, [context.get_constant(types.intp, 8 * slot)])
    return builder.bitcast(pointer, context.get_value_type(field).as_pointer())


@lower_getattr_generic(_StructType)
def _read_field(context: Any, builder: Any, struct: _StructType, address: Any, name: str) -> Any:
    return builder.load(_field_pointer(context, builder, struct, address, name))


@lower_setattr_generic(_StructType)
def _write_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    struct, given = signature.args
    value = context.cast(builder, arguments[1], given, struct.fields[name][1])
    builder.store(value, _field_pointer(context, builder, struct, arguments[0], name))


@unbox(_StructType)
def _unbox(struct: _StructType, instance: Any, call: Any) -> NativeValue:
    address = call.pyapi.object_getattr_string(instance, "_address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(pointer)

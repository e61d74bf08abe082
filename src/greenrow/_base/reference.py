"""Passing a named tuple between kernels by its address.

Numba passes a tuple of arrays as all their pointers, shapes and strides: hundreds of words to
copy on every call. A reference is one word, and its fields read just as the tuple's do.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_getattr_generic,
    models,
    register_model,
)

Bundle = TypeVar("Bundle")


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(name=f"reference({target})")

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        return "reference", (self.target,)


@register_model(_Reference)
class _ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: _Reference) -> None:
        pointer = manager.lookup(reference.target).get_value_type().as_pointer()
        super().__init__(manager, reference, pointer)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:
        return dict(zip(reference.target.fields, reference.target.types, strict=True)).get(name)


def _read_field(context: Any, builder: Any, reference: _Reference, pointer: Any, name: str) -> Any:
    index = reference.target.fields.index(name)
    return builder.load(cgutils.gep_inbounds(builder, pointer, 0, index))


def _refer(typing: Any, bundle: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return _Reference(bundle)(bundle), emit


lower_getattr_generic(_Reference)(_read_field)

# The reference lives on the stack of the kernel that makes it, and must not outlive that call.
by_reference = cast(Callable[[Bundle], Bundle], intrinsic(_refer))

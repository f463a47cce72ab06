"""Small records that are stored under a tag: the agenda's tasks and the log's events.

A tag is part of the save format. A class can be renamed or moved; its tag cannot, and a field
that is added later needs a default.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

from pydantic import TypeAdapter
from pydantic_core import CoreSchema, core_schema

from tracker.engine.core.by_fields import ByFields
from tracker.engine.core.words import unknown

T = TypeVar("T", bound="Tagged")


#: Built on first use: adapters for every class would slow the first frame.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Tagged(ByFields):
    __slots__ = ()
    tag: ClassVar[str]
    family: ClassVar[dict[str, type["Tagged"]]]

    def dump(self) -> dict[str, Any]:
        return {"is": self.tag, **adapter(type(self)).dump_python(self, mode="json", exclude_none=True)}

    @classmethod
    def load(cls: type[T], stored: object, context: object = None) -> T:
        if not isinstance(stored, dict):
            raise ValueError('This should be a table, with an "is" key.')
        values = dict(stored)
        tag = str(values.pop("is", ""))
        if tag not in cls.family:
            raise ValueError(unknown(cls.__name__.lower(), tag, cls.family))
        record: T = adapter(cls.family[tag]).validate_python(values, context=context)
        return record

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Callable[[Any], CoreSchema]) -> CoreSchema:
        if hasattr(cls, "tag"):
            return handler(source)
        return core_schema.with_info_plain_validator_function(
            lambda stored, info: cls.load(stored, info.context),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.dump),
        )


@dataclass_transform(field_specifiers=(field,))
def tagged(tag: str) -> Callable[[type[T]], type[T]]:
    """Makes a slotted dataclass of a task or an event, stored under `tag`."""

    def register(kind: type[T]) -> type[T]:
        kind.__doc__ = kind.__doc__ or tag  # or dataclass makes one up, which is a third of its work
        record = dataclass(slots=True, eq=False, repr=False)(kind)
        record.tag = tag
        assert record.family.setdefault(tag, record) is record, f"two records are tagged {tag}"
        return record

    return register

"""An answer that no output shows."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from onestroke.answers.answer import FORMS, Answer, Form

T = TypeVar("T")


@dataclass(frozen=True)
class Value(Answer, Generic[T]):
    """What only the library asks for, and gives back bare: a number, an array, an iterator."""

    value: T


FORMS[Value] = Form(lambda _: {}, lambda _: ())

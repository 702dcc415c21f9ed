"""diorama.h through ctypes. A call releases the interpreter's lock, so threads work at once."""

from __future__ import annotations

import ctypes
import json
import os
import weakref
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Dict, Union

Json = Dict[str, Any]
PathLike = Union[str, "os.PathLike[str]"]

PACKAGE = Path(__file__).parent
WITHOUT_JSON, OVERWRITE = 1, 2


class Error(Exception):
    """The call could not finish. The message says why, and the cure."""


class NoAnswer(Error, LookupError):
    """There is no such place, session or model."""


class BadInput(Error, ValueError):
    """The request is wrong."""


class Cancelled(Error):
    """The call's Cancel was set."""


class CPlacement(ctypes.Structure):
    TEXTS = ("id", "category", "space", "support", "model", "prefab")
    NUMBERS = ("x", "y", "z", "yaw", "pitch", "roll", "width", "height", "depth")
    _fields_ = [*((name, c_char_p) for name in TEXTS), *((name, c_double) for name in NUMBERS)]


class CFile(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("bytes", c_void_p), ("size", c_size_t)]


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(PACKAGE / "lib/libdiorama.so.0"))
    handle, text = c_void_p, c_char_p
    signatures: dict[str, tuple[Any, ...]] = {
        "version": (text,),
        "open": (handle, text, text, c_int, POINTER(handle)),
        "close": (None, handle),
        "scene": (handle, handle, text, handle),
        "load": (handle, text, text),
        "read": (handle, text),
        "edit": (handle, handle, handle, text, handle),
        "render": (handle, handle, handle, text, handle),
        "model": (handle, handle, handle, text),
        "save": (handle, handle, text, c_int),
        "call": (handle, handle, text, text, handle),
        "status": (c_int, handle),
        "message": (text, handle),
        "json": (text, handle),
        "placements": (POINTER(CPlacement), handle, POINTER(c_size_t)),
        "files": (POINTER(CFile), handle, POINTER(c_size_t)),
        "free": (None, handle),
        "cancel_new": (handle,),
        "cancel": (None, handle),
        "cancel_free": (None, handle),
    }
    for name, (returned, *taken) in signatures.items():
        function = getattr(library, f"diorama_{name}")
        function.restype, function.argtypes = returned, taken
    return library


c = _load()


def version() -> str:
    return str(c.diorama_version().decode())


def c_text(text: bytes) -> bytes:
    """C would read only as far as a null character, and so use another file or text."""
    if b"\0" in text:
        raise BadInput(f"{text[:60]!r} has a null character; take it out")
    return text


def c_path(path: PathLike | None) -> bytes | None:
    return None if path is None else c_text(os.fsencode(path))


def c_json(request: Json) -> bytes:
    return json.dumps(request).encode()


class Owned:
    """A pointer of the library's, which is freed with this object."""

    def __init__(self, pointer: int | None, free: Any) -> None:
        self._as_parameter_ = c_void_p(pointer)
        # At exit, another thread may still be in a call.
        weakref.finalize(self, free, pointer).atexit = False


class Cancel(Owned):
    """Give it to calls as `cancel`. From another thread, `set` makes them raise Cancelled."""

    def __init__(self) -> None:
        super().__init__(c.diorama_cancel_new(), c.diorama_cancel_free)

    def set(self) -> None:
        c.diorama_cancel(self)


class Result(Owned):
    """What a call answered, if it succeeded. Otherwise this raises."""

    def __init__(self, pointer: int) -> None:
        super().__init__(pointer, c.diorama_free)
        self.message: str = c.diorama_message(self).decode(errors="replace")
        if status := c.diorama_status(self):
            raise {1: NoAnswer, 2: BadInput, 4: Cancelled}.get(status, Error)(self.message)

    def json(self) -> Json:
        return dict(json.loads(c.diorama_json(self)))

    def placements(self) -> list[CPlacement]:
        count = c_size_t()
        return list(c.diorama_placements(self, byref(count))[:count.value])

    def files(self) -> dict[str, bytes]:
        count = c_size_t()
        return {os.fsdecode(file.name): ctypes.string_at(file.bytes, file.size)
                for file in c.diorama_files(self, byref(count))[:count.value]}

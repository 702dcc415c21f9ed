"""Where scenes and sessions come from."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from ctypes import byref, c_void_p
from pathlib import Path
from typing import Any

from ._library import (PACKAGE, BadInput, Cancel, Json, Owned, PathLike, Result, c, c_json, c_path,
                       c_text)
from ._scene import Scene
from ._session import Session


def _read_text(path: PathLike) -> bytes:
    """As UTF-8, whatever an editor saved it in."""
    return next(iter(Result(c.diorama_read(c_path(path))).files().values()))


def _story(story: PathLike, problem: PathLike | None) -> Json:
    name, text = os.fspath(story), _read_text(story).decode()
    if problem is not None:
        return {"domain_file": name, "domain": text, "problem_file": os.fspath(problem),
                "problem": _read_text(problem).decode()}
    if not name.lower().endswith(".story"):
        raise BadInput(f"{name}: give a problem after a PDDL domain, or name a .story file")
    return {"domain_file": name, "sentences": text}


class Engine:
    """The knowledge and models, which are opened on first use. Threads may share one.

    bundle   a folder that `diorama bundle` wrote; by default the wheel's, or the installed data
    home     a folder for caches and sessions; by default DIORAMA_HOME, or else nothing is written
    threads  the most that one call keeps busy; by default all cores
    """

    def __init__(self, bundle: PathLike | None = None, home: PathLike | None = None,
                 threads: int = 0) -> None:
        self._bundle, self._home, self._threads = bundle, home, threads
        self._opened: Owned | None = None
        self._opening = threading.Lock()

    def scene(self, prompt: str, seed: int = 1, *, size: Sequence[float] | None = None,
              extent: str | None = None, period: str | None = None, wealth: str | None = None,
              palette: str | None = None, condition: str | None = None, time: str | None = None,
              camera: str | None = None, look_seed: int | None = None,
              cancel: Cancel | None = None, **request: Any) -> Scene:
        """A place, named or described. `request` is any other field of SceneRequest.

        `size` is a width and a depth in metres, and perhaps a height.
        """
        if size is not None:
            if isinstance(size, str) or len(size) not in (2, 3):
                raise BadInput(f"size is {size!r}; give two or three numbers, like (5, 4)")
            sides = dict(zip(("width", "depth", "height"), size))
            request["room"] = {**request.get("room", {}), **sides}
        return self._make({"prompt": prompt, "seed": seed, "extent": extent, "period": period,
                           "wealth": wealth, "palette": palette, "condition": condition,
                           "time": time, "camera": camera, "look_seed": look_seed, **request},
                          cancel)

    def world(self, story: PathLike, problem: PathLike | None = None, *, seed: int = 1,
              staging: Json | None = None, cancel: Cancel | None = None, **request: Any) -> Scene:
        """The world of a .story file, or of a PDDL domain and problem."""
        staged = {**_story(story, problem), "staging": staging}
        return self._make({"story": staged, "seed": seed, **request}, cancel)

    def load(self, path: PathLike) -> Scene:
        """A scene.json or a world.json."""
        return Scene(self._engine(), Result(c.diorama_load(c_text(_read_text(path)), c_path(path))))

    def session(self, story: PathLike, problem: PathLike | None = None, **settings: Any) -> Session:
        """Starts to play a story. `settings` is any field of SessionSettings."""
        return Session(self.call, self.call(
            "Mediator.CreateSession", {"story": _story(story, problem), "settings": settings}))

    def resume(self, saved: Json) -> Session:
        return Session(self.call, self.call("Mediator.LoadSession", {"saved": saved}))

    def places(self) -> list[str]:
        """Those that have facts of their own."""
        known = self.call("Expander.ListPlaces", {})
        return sorted({place["name"] for place in known["places"] + known["sites"]})

    def call(self, method: str, request: Json, cancel: Cancel | None = None) -> Json:
        """A method of a service, as diorama_call takes it: "Assets.SearchModels"."""
        return Result(c.diorama_call(self._engine(), c_text(method.encode()), c_json(request),
                                     cancel)).json()

    def _make(self, request: Json, cancel: Cancel | None) -> Scene:
        engine = self._engine()
        return Scene(engine, Result(c.diorama_scene(engine, c_json(request), cancel)))

    def _engine(self) -> Owned:
        with self._opening:
            if self._opened is None:
                own = Path(PACKAGE, "bundle")
                bundle = self._bundle or (own if own.is_dir() else None)
                home = self._home or os.environ.get("DIORAMA_HOME")
                pointer = c_void_p()
                Result(c.diorama_open(c_path(bundle), c_path(home), self._threads, byref(pointer)))
                self._opened = Owned(pointer.value, c.diorama_close)
            return self._opened

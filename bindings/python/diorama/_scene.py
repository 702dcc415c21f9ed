"""A scene, its files and its edits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ._library import (OVERWRITE, WITHOUT_JSON, BadInput, Cancel, Json, Owned, PathLike, Result, c,
                       c_json, c_path, c_text)

# By its ending, the field of RenderRequest that asks for a file. JSON needs none.
FORMATS = {"json": "", "glb": "glb", "png": "picture", "tmj": "tiled"}


class Placement(NamedTuple):
    """A thing in its place. Metres, with +Y up, as in glTF."""

    id: str
    category: str
    space: str
    support: str  # "floor", "wall", "ceiling", "terrain", or the id of what it rests on.
    model: str  # For Scene.model.
    prefab: str
    position: tuple[float, float, float]  # The centre of its base.
    yaw: float  # Degrees about +Y. At 0 its front faces +Z.
    pitch: float
    roll: float
    size: tuple[float, float, float]  # Width, height and depth.


class Scene:
    """A room, a building, a site or a story's world. It never changes: an edit gives another."""

    def __init__(self, engine: Owned, made: Result) -> None:
        self._engine, self._made = engine, made
        self.notes: list[str] = made.message.splitlines()

    @cached_property
    def placements(self) -> list[Placement]:
        return [Placement(it.id.decode(), it.category.decode(), it.space.decode(),
                          it.support.decode(), it.model.decode(), it.prefab.decode(),
                          (it.x, it.y, it.z), it.yaw, it.pitch, it.roll,
                          (it.width, it.height, it.depth)) for it in self._made.placements()]

    @cached_property
    def data(self) -> Json:
        """All that scene.json or world.json holds."""
        return self._made.json()

    def glb(self, *, cancel: Cancel | None = None, **engine: Any) -> bytes:
        """`engine` is EngineOptions: navmesh=True, colliders=True, max_triangles=50_000."""
        return self._file({"glb": True, "engine": engine}, cancel)

    def png(self, size: tuple[int, int] = (0, 0), *, camera: str = "", time: str = "",
            cancel: Cancel | None = None) -> bytes:
        return self._file({"picture": True, "width": size[0], "height": size[1], "camera": camera,
                           "time": time}, cancel)

    def model(self, placement: Placement) -> bytes:
        """Its model alone, as a GLB."""
        found = Result(c.diorama_model(self._engine, self._made, c_text(placement.model.encode())))
        return next(iter(found.files().values()))

    def save(self, folder: PathLike, formats: Iterable[str] = ("json", "glb", "png"), *,
             picture_size: tuple[int, int] = (0, 0), overwrite: bool = False,
             cancel: Cancel | None = None, **engine: Any) -> None:
        """Writes what the command does: all files or none, and over nobody's work."""
        wanted = set(formats.split(",") if isinstance(formats, str) else formats)
        if not wanted or not wanted <= FORMATS.keys():
            raise BadInput(f"formats is {sorted(wanted)}; list some of {', '.join(FORMATS)}")
        files = self._render({"width": picture_size[0], "height": picture_size[1], "engine": engine,
                              **{FORMATS[name]: True for name in wanted - {"json"}}}, cancel)
        flags = (0 if "json" in wanted else WITHOUT_JSON) | (OVERWRITE if overwrite else 0)
        Result(c.diorama_save(files, c_path(folder), flags))

    def edit(self, *edits: Json, cancel: Cancel | None = None) -> Scene:
        """Makes all of these Edit messages of studio.proto, or none: {"pin": "bed_1"}."""
        return Scene(self._engine, Result(
            c.diorama_edit(self._engine, self._made, c_json({"edits": edits}), cancel)))

    def add(self, category: str, *, space: str = "") -> Scene:
        return self.edit({"add": {"category": category}, "space": space})

    def remove(self, id: str) -> Scene:
        return self.edit({"remove": id})

    def move(self, id: str, position: Sequence[float] | None = None,
             yaw: float | None = None) -> Scene:
        """Moves it with what rests on it, and pins it."""
        to = None if position is None else dict(zip("xyz", position))
        return self.edit({"move": {"id": id, "position": to, "yaw": yaw}})

    def reseed(self, seed: int, *, space: str = "") -> Scene:
        """Furnishes a space anew. Its walls and what is pinned stay."""
        return self.edit({"reseed": seed, "space": space})

    def __repr__(self) -> str:
        prompt = self.data.get("prompt", "a story's world")
        return f"<Scene {prompt!r}, seed {self.data['seed']}: {len(self.placements)} things>"

    def _repr_png_(self) -> bytes:
        return self.png((960, 540))

    def _render(self, files: Json, cancel: Cancel | None) -> Result:
        return Result(c.diorama_render(self._engine, self._made, c_json(files), cancel))

    def _file(self, files: Json, cancel: Cancel | None) -> bytes:
        return next(iter(self._render(files, cancel).files().values()))

"""Furnished, walkable 3D places from words, in this process.

    import diorama
    kitchen = diorama.scene("kitchen", seed=1)
    kitchen.add("piano").save("kitchen", formats=["json", "glb"])

In a notebook, a scene shows its picture.
"""

import pkgutil

from ._engine import Engine
from ._library import BadInput, Cancel, Cancelled, Error, NoAnswer, version
from ._scene import Placement, Scene
from ._session import Session

__all__ = ["BadInput", "Cancel", "Cancelled", "Engine", "Error", "NoAnswer", "Placement", "Scene",
           "Session", "load", "places", "scene", "session", "world"]
__version__ = version()
# The stubs that protoc makes for the servers are diorama.v1, in a folder of the user's.
__path__ = pkgutil.extend_path(__path__, __name__)

_shared = Engine()
scene = _shared.scene
world = _shared.world
load = _shared.load
session = _shared.session
places = _shared.places

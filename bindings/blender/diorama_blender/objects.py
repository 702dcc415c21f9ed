"""A place as Blender's objects: a collection with one empty, under which all that was made lies."""

import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy

# Custom properties: on the empty, what was asked for; on each object, that a re-seed replaces it.
REQUEST = "diorama_request"
MADE = "diorama_made"


def root_of(node: Any) -> Any:
    while node is not None and REQUEST not in node:
        node = node.parent
    return node


def new_root(context: Any, name: str) -> Any:
    collection = bpy.data.collections.new(name)
    context.scene.collection.children.link(collection)
    root = bpy.data.objects.new(name, None)
    root.location = context.scene.cursor.location
    collection.objects.link(root)
    return root


def fill(context: Any, root: Any, glb: bytes) -> None:
    """Replaces what was made under `root` by the GLB's objects."""
    remove_made(root)
    # Debian 12's importer is older than its NumPy.
    vars(numpy).setdefault("bool", bool)
    before = set(bpy.data.objects)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.glb")
        path.write_bytes(glb)
        bpy.ops.import_scene.gltf(filepath=str(path), loglevel=30)
    for node in set(bpy.data.objects) - before:
        # A copy that the artist makes has the property too, but another name.
        node[MADE] = node.name
        for collection in node.users_collection:
            collection.objects.unlink(node)
        root.users_collection[0].objects.link(node)
        node.parent = node.parent or root
        # They would hide the rooms from above. Renders still have them.
        node.hide_set(node.get("kind") in ("ceiling", "roof"))
    root.select_set(True)
    context.view_layer.objects.active = root


def remove_made(root: Any) -> None:
    """What the artist added, copied or renamed stays where it is."""
    nodes = root.children_recursive
    made = {node for node in nodes if node.get(MADE) == node.name}
    for node in nodes:
        if node not in made and node.parent in made:
            place = node.matrix_world.copy()
            node.parent, node.matrix_world = root, place
    data = {node.data for node in made if node.data is not None}
    materials = {slot.material for node in made for slot in node.material_slots if slot.material}
    images = {part.image for material in materials if material.node_tree
              for part in material.node_tree.nodes if getattr(part, "image", None)}
    bpy.data.batch_remove(made)
    for blocks in (data, materials, images):
        bpy.data.batch_remove([block for block in blocks if block.users == 0])

"""Runs inside Blender: installs the add-on's ZIP, and presses its buttons."""

import sys

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.preferences.addon_install(filepath=sys.argv[sys.argv.index("--") + 1])
bpy.ops.preferences.addon_enable(module="diorama_blender")
from diorama_blender import diorama  # noqa: E402


def things():
    bpy.context.view_layer.update()
    return {node["id"]: node for node in bpy.data.objects if node.get("kind") == "object"}


def expect(seed, **words):
    """The objects are that scene's, around the 3D cursor. Blender's -Y is glTF's +Z."""
    found, scene = things(), diorama.scene("cottage", seed, condition="new", **words)
    assert sorted(found) == sorted(thing.id for thing in scene.placements)
    for thing in scene.placements:
        x, y, z = found[thing.id].matrix_world.translation
        assert max(map(abs, (x - 10 - thing.position[0], z - thing.position[1],
                             y + thing.position[2]))) < 0.005, thing.id
    unused = [block.name for blocks in (bpy.data.meshes, bpy.data.materials, bpy.data.images,
                                        bpy.data.lights) for block in blocks if block.users == 0]
    assert not unused, unused
    return len(found)


settings = bpy.context.scene.diorama
settings.prompt, settings.seed, settings.condition = "cottage", 3, "new"
bpy.context.scene.cursor.location.x = 10
assert not bpy.ops.diorama.reseed.poll()
assert bpy.ops.diorama.make() == {"FINISHED"}
expect(3)

table = next(iter(things().values()))
own = bpy.data.objects.new("the artist's", table.data)
bpy.context.scene.collection.objects.link(own)
own.parent = table
bpy.context.view_layer.update()
place = own.matrix_world.translation.copy()
bpy.context.view_layer.objects.active = table
assert bpy.ops.diorama.reseed() == {"FINISHED"}
expect(4)
assert (bpy.data.objects["the artist's"].matrix_world.translation - place).length < 0.001
assert bpy.ops.diorama.reseed(look=True) == {"FINISHED"}
count = expect(4, look_seed=5)

settings.prompt = "qzxv"
try:
    bpy.ops.diorama.make()
    raise AssertionError("an unknown place was made")
except RuntimeError as error:
    assert "qzxv" in str(error)
assert len(things()) == count and len(bpy.data.collections) == 1
bpy.ops.preferences.addon_disable(module="diorama_blender")
print(f"made and re-seeded a building of {count} things")

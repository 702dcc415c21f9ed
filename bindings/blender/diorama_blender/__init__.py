"""Diorama's panel and buttons in Blender."""

import json
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from . import diorama
from .objects import REQUEST, fill, new_root, root_of

bl_info = {
    "name": "Diorama",
    "description": "Makes a furnished room, building or site from words",
    "location": "3D Viewport > Sidebar > Diorama",
    "category": "Add Mesh",
    "version": (0, 2, 0),
    "blender": (3, 3, 0),
}

AS_SAID = "AS_SAID"


def choice(name: str, *words: str) -> Any:
    return EnumProperty(name=name, items=[(AS_SAID, "As the words say", ""),
                                          *((word, word.capitalize(), "") for word in words)])


class DioramaSettings(bpy.types.PropertyGroup):
    # Blender reads a class's properties from its annotations.
    __annotations__ = {
        "prompt": StringProperty(name="Place", default="tavern",
                                 description="A place, named or described"),
        "seed": IntProperty(name="Seed", default=1, min=0),
        "extent": choice("Extent", "room", "building", "site"),
        "condition": choice("Condition", "new", "lived-in", "messy", "abandoned", "ransacked"),
        "period": StringProperty(name="Period", description="Such as medieval, 1940s or japanese"),
        "palette": StringProperty(name="Palette", description="A name, or #rrggbb,…"),
    }


def build(operator: Any, context: Any, request: dict[str, Any], root: Any = None) -> set[str]:
    """Nothing in the file changes unless the scene could be made."""
    try:
        scene = diorama.scene(**request)
        glb = scene.glb(lights=True, real_lights=True)
    except diorama.Error as error:
        operator.report({"ERROR"}, str(error))
        return {"CANCELLED"}
    root = root or new_root(context, request["prompt"])
    root[REQUEST] = json.dumps(request)
    fill(context, root, glb)
    summary = f"Seed {request['seed']}: {len(scene.placements)} things"
    operator.report({"INFO"}, ". ".join([summary, *scene.notes]))
    return {"FINISHED"}


class DIORAMA_OT_make(bpy.types.Operator):
    """Make this place at the 3D cursor"""

    bl_idname = "diorama.make"
    bl_label = "Make"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def execute(self, context: Any) -> set[str]:
        settings = context.scene.diorama
        words = {name: getattr(settings, name) for name in DioramaSettings.__annotations__}
        given = {name: word for name, word in words.items() if word not in ("", AS_SAID)}
        return build(self, context, {"prompt": "", **given})


class DIORAMA_OT_reseed(bpy.types.Operator):
    """Make the selected place again from its next seed. Your own objects stay"""

    bl_idname = "diorama.reseed"
    bl_label = "Re-seed"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {"look": BoolProperty(name="Colours and finishes alone",
                                            options={"SKIP_SAVE"})}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.mode == "OBJECT" and root_of(context.active_object) is not None

    def execute(self, context: Any) -> set[str]:
        root = root_of(context.active_object)
        request = json.loads(root[REQUEST])
        if self.look:
            request["look_seed"] = request.get("look_seed", request["seed"]) + 1
        else:
            request["seed"] += 1
        return build(self, context, request, root)


class DIORAMA_PT_panel(bpy.types.Panel):
    bl_label = bl_category = "Diorama"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"

    def draw(self, context: Any) -> None:
        for name in DioramaSettings.__annotations__:
            self.layout.prop(context.scene.diorama, name)
        self.layout.operator("diorama.make", icon="HOME")
        row = self.layout.row()
        row.operator("diorama.reseed", icon="FILE_REFRESH")
        row.operator("diorama.reseed", text="New look", icon="COLOR").look = True


CLASSES = (DioramaSettings, DIORAMA_OT_make, DIORAMA_OT_reseed, DIORAMA_PT_panel)


def register() -> None:
    for added in CLASSES:
        bpy.utils.register_class(added)
    bpy.types.Scene.diorama = PointerProperty(type=DioramaSettings)


def unregister() -> None:
    del bpy.types.Scene.diorama
    for added in reversed(CLASSES):
        bpy.utils.unregister_class(added)

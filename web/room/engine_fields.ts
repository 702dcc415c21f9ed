import type { EngineOptions } from "@proto/engine";
import { WALKER_RADIUS } from "@space";

import { check, field } from "../shell/controls";
import { h } from "../shell/dom";

const MOST_TRIANGLES = 2 ** 31 - 1;

/** The fields of a form for what a game engine wants in a GLB. */
export function engineFields(): { element: HTMLFieldSetElement; read: () => EngineOptions } {
  const box = (): HTMLInputElement => h("input", { type: "checkbox" });
  const [navmesh, colliders, spawns, lights] = [box(), box(), box(), box()];
  const [sockets, joints] = [box(), box()];
  const compression = h(
    "select",
    {},
    Object.entries({ "": "None", MESHOPT: "meshopt", DRACO: "Draco" }).map(([value, name]) =>
      h("option", { value }, name),
    ),
  );
  const units = h("select", {}, h("option", {}, "About 1"), h("option", {}, "Candelas"));
  const triangles = h("input", {
    type: "number",
    min: 1,
    max: MOST_TRIANGLES,
    placeholder: "none",
  });
  const radius = h("input", {
    type: "number",
    min: 0.05,
    max: 1,
    step: 0.01,
    placeholder: WALKER_RADIUS,
  });
  const element = h(
    "fieldset",
    { class: "pair", "aria-label": "For a game engine" },
    check(navmesh, "Navigation mesh", "Where agents can walk"),
    check(colliders, "Collision boxes", "Furniture, walls and doors"),
    check(spawns, "Spawn points", "At doors and on open floor"),
    check(lights, "Lights", "One for each lamp"),
    check(sockets, "Sockets", "Where to sit, lie, use, store and put"),
    check(joints, "Joints", "Doors, drawers and lids that open"),
    field("Triangle budget", triangles),
    field("Agent radius (m)", radius),
    field("Light strength", units),
    field("Compression", compression),
  );
  const read = (): EngineOptions => ({
    navmesh: navmesh.checked,
    colliders: colliders.checked,
    spawn_points: spawns.checked,
    lights: lights.checked,
    ...(sockets.checked && { sockets: true }),
    ...(joints.checked && { joints: true }),
    ...(units.selectedIndex > 0 && { real_lights: true }),
    ...(compression.value && { compression: compression.value as EngineOptions["compression"] }),
    max_triangles: Number(triangles.value),
    agent_radius: Number(radius.value),
  });
  return { element, read };
}

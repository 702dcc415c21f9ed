// A small floor plan in SVG, whose units are the scene's metres. It has no three.js.

import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import { RUG_HEIGHT } from "@space";

import { svg } from "../shell/dom";
import * as plan from "./floor_plan";
import { extentOf, spacesOf } from "./spaces";

/** Metres. */
const MARGIN = 0.25;

const shape = (tag: "polygon" | "polyline", kind: string, points: plan.Point[]): SVGElement =>
  svg(tag, { class: kind, points: points.map(({ x, z }) => `${x},${z}`).join(" ") });

/** It is framed on `area`. */
export function drawPlan(scene: Scene, area = extentOf(scene)): SVGSVGElement {
  const spaces = spacesOf(scene);
  const floors = spaces.map(({ corners, details }) =>
    shape("polygon", details?.terrain ? "floor outdoors" : "floor", corners),
  );
  const openings = spaces
    .flatMap(({ walls }) => walls)
    .map((wall) => [
      wall.doors.map((door) => shape("polyline", "door", plan.endsOf(wall, door))),
      wall.windows.map((window) => shape("polyline", "window", plan.endsOf(wall, window))),
    ]);
  const heightOf = (thing: Placement): number => thing.size?.height ?? 0;
  const things = scene.placements
    .filter((thing) => thing.support === "floor" && !thing.wild)
    .sort((a, b) => heightOf(a) - heightOf(b))
    .map((thing) =>
      shape(
        "polygon",
        heightOf(thing) > RUG_HEIGHT ? "thing" : "thing flat",
        plan.outlineOf(plan.footprintOf(thing)),
      ),
    );
  const { x, z, width, depth } = area;
  const viewBox = [x - MARGIN, z - MARGIN, width + 2 * MARGIN, depth + 2 * MARGIN].join(" ");
  return svg(
    "svg",
    { class: "plan-drawing", viewBox, role: "img", "aria-label": "Floor plan" },
    floors,
    things,
    openings,
  );
}

// A small floor plan in SVG, whose units are the scene's metres. It has no three.js.

import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import type { Rectangle } from "@proto/space";
import { RUG_HEIGHT } from "@space";

import { svg } from "../shell/dom";
import * as plan from "./floor_plan";
import { extentOf, focusIn, isSite, type Level, type SpacePlan, spacesOn } from "./spaces";

/** Metres. */
const MARGIN = 0.25;

const shape = (tag: "polygon" | "polyline", kind: string, points: plan.Point[]): SVGElement =>
  svg(tag, { class: kind, points: points.map(({ x, z }) => `${x},${z}`).join(" ") });

/** Its raised and sunken floors, its columns and its stairs. */
function structureOf({ room, details }: SpacePlan): SVGElement[] {
  const transform = `translate(${details?.bounds?.x ?? 0} ${details?.bounds?.z ?? 0})`;
  const parts = [
    ...room.features.map(({ area, round }) => ({ kind: "feature", area, round })),
    ...room.stairs.map(({ area, shape }) => ({ kind: "stairs", area, round: shape === "SPIRAL" })),
  ];
  return parts.flatMap(({ kind, area, round }) => {
    if (!area) return [];
    const { x, z: y, width, depth: height } = area;
    const corners = round && { rx: width / 2, ry: height / 2 };
    return svg("rect", { class: kind, x, y, width, height, transform, ...corners });
  });
}

/** Its water, ways, fences and shut buildings. */
function landOf({ land, lots }: Pick<Scene, "land" | "lots">): SVGElement[] {
  const band = (kind: string, course: plan.Point[], width: number): SVGElement => {
    const line = shape("polyline", `band ${kind}`, course);
    line.setAttribute("stroke-width", String(width));
    return line;
  };
  const shells = lots.flatMap(({ shell, pose }) => {
    const frame = {
      centre: plan.pointOf(pose?.position),
      front: plan.facing(pose?.yaw ?? 0),
      halfWidth: 0,
      halfDepth: 0,
    };
    return shell.map(({ outline }) => outline.map((corner) => plan.toRoom(frame, corner)));
  });
  return [
    ...(land?.waters ?? []).map(({ kind, course, width, outline }) =>
      kind === "STREAM" ? band("water", course, width) : shape("polygon", "water", outline),
    ),
    ...(land?.pavings ?? []).map(({ outline }) => shape("polygon", "way", outline)),
    ...(land?.ways ?? []).map(({ course, width }) => band("way", course, width)),
    ...(land?.fences ?? []).map(({ line }) => shape("polyline", "fence", line)),
    ...shells.map((outline) => shape("polygon", "shell", outline)),
  ];
}

/** One storey, by default the ground floor. It is framed on `area`, or else on all of that. */
export function drawPlan(scene: Scene, level?: Level, area?: Rectangle): SVGSVGElement {
  const storey = focusIn(scene, level === "outside" ? {} : { level }).level;
  const spaces = spacesOn(scene, storey === "outside" ? 0 : storey);
  const ids = new Set<string | undefined>(spaces.map(({ id }) => id));
  const floors = spaces.map(({ corners, details }) => [
    shape("polygon", details?.open ? "floor outdoors" : "floor", corners),
    details?.open &&
      svg(
        "g",
        { transform: `translate(${details.bounds?.x ?? 0} ${details.bounds?.z ?? 0})` },
        landOf(details.outdoors ?? scene),
      ),
  ]);
  const openings = spaces
    .flatMap(({ walls }) => walls)
    .map((wall) => [
      wall.doors.map((door) => shape("polyline", "door", plan.endsOf(wall, door))),
      wall.windows.map((window) => shape("polyline", "window", plan.endsOf(wall, window))),
    ]);
  const heightOf = (thing: Placement): number => plan.sizeAsItLies(thing).height;
  const things = scene.placements
    .filter((thing) => ["floor", "terrain"].includes(thing.support) && !thing.wild && !thing.soft)
    .filter((thing) => !isSite(scene) || ids.has(thing.space))
    .sort((a, b) => heightOf(a) - heightOf(b))
    .map((thing) =>
      shape(
        "polygon",
        heightOf(thing) > RUG_HEIGHT ? "thing" : "thing flat",
        plan.outlineOf(plan.footprintOf(thing)),
      ),
    );
  const { x, z, width, depth } = area ?? extentOf(spaces);
  const viewBox = [x - MARGIN, z - MARGIN, width + 2 * MARGIN, depth + 2 * MARGIN].join(" ");
  return svg(
    "svg",
    { class: "plan-drawing", viewBox, role: "img", "aria-label": "Floor plan" },
    floors,
    spaces.map(structureOf),
    things,
    openings,
  );
}

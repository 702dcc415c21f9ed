// A small floor plan in SVG, whose units are the room's metres. It has no three.js.

import type { Placement } from "@proto/layout";
import type { Opening, Room } from "@proto/space";

import { svg } from "../shell/dom";
import * as plan from "./floor_plan";

// In metres.
const MARGIN = 0.25;
const THICKEST_RUG = 0.05;

const pointList = (points: plan.Point[]): string => points.map(({ x, z }) => `${x},${z}`).join(" ");

export function drawPlan(room: Room, placements: Placement[]): SVGSVGElement {
  const openings = plan.wallsOf(room).flatMap((wall) => {
    const draw = (kind: string) => (opening: Opening) =>
      svg("polyline", { class: kind, points: pointList(plan.endsOf(wall, opening)) });
    return [...wall.doors.map(draw("door")), ...wall.windows.map(draw("window"))];
  });
  const heightOf = (thing: Placement): number => thing.size?.height ?? 0;
  const things = placements
    .filter((thing) => thing.support === "floor")
    .sort((a, b) => heightOf(a) - heightOf(b))
    .map((thing) =>
      svg("polygon", {
        class: heightOf(thing) > THICKEST_RUG ? "thing" : "thing flat",
        points: pointList(plan.outlineOf(plan.footprintOf(thing))),
      }),
    );
  const viewBox = [-MARGIN, -MARGIN, room.width + 2 * MARGIN, room.depth + 2 * MARGIN].join(" ");
  return svg(
    "svg",
    { class: "plan-drawing", viewBox, role: "img", "aria-label": "Floor plan" },
    svg("polygon", { class: "floor", points: pointList(plan.cornersOf(room)) }),
    things,
    openings,
  );
}

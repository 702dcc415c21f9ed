// The eight answers, each with a drawing: the amber ball is the first thing, the teal stand the second.

import { type Child, h, svg } from "../shell/dom";
import { wording } from "../shell/words";

export const LABELS = [
  "on_top",
  "under",
  "above",
  "next_to",
  "in_front_of",
  "behind",
  "far_from",
  "no_relation",
] as const;

/** "kettle on top of counter", with each thing in its colour. */
export function phrase(subject: string, label: string, object: string): Child {
  const first = h("b", { class: "subject" }, subject);
  const second = h("b", { class: "object" }, object);
  if (label === "no_relation") return [first, " and ", second, ": no relation"];
  return [first, ` ${wording(label, object)} `, second];
}

function shape(d: string, fill: string): SVGElement {
  return svg("path", { d, fill });
}

function line(d: string, dashes = "none"): SVGElement {
  return svg("path", { d, class: "guide", "stroke-dasharray": dashes });
}

function ball(x: number, y: number, r = 9): SVGElement {
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${r / 10})` },
    svg("circle", { r: 10, fill: "#e8862a" }),
    svg("circle", { cx: -1, cy: -1.2, r: 8.4, fill: "#ffbe45" }),
    svg("circle", { cx: -3.6, cy: -4, r: 2.4, fill: "#fff3cf" }),
  );
}

function shadow(x: number, y: number, rx = 9): SVGElement {
  return svg("ellipse", { cx: x, cy: y, rx, ry: rx * 0.3, fill: "#120d33", opacity: 0.4 });
}

/** Its front feet are at `y`. It is a table, or with `solid` a chest of drawers, which hides things. */
function stand(x: number, y: number, { scale = 1, solid = false } = {}): SVGElement {
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${scale})` },
    solid
      ? [shape("M15-28l7-6v28l-7 6Z", "#128682"), shape("M-19-28h34V0h-34Z", "#22b8b0")]
      : [
          shape("M-12-26h3v20h-3ZM19-32h3v26h-3ZM15-28l7-6v6l-7 6Z", "#128682"),
          shape("M-19-28h34V0h-4v-22h-26V0h-4Z", "#22b8b0"),
        ],
    shape("M-19-28l7-6h34l-7 6Z", "#7fe8dc"),
    solid && shape("M-16-15h28v1.5h-28ZM-5-22h6v2h-6ZM-5-8h6v2h-6Z", "#0d6a68"),
  );
}

const DRAWINGS: Record<string, () => Child> = {
  on_top: () => [stand(44, 64), shadow(46, 33, 7), ball(46, 24)],
  under: () => [shadow(43, 63), stand(44, 64), ball(43, 54)],
  above: () => [stand(44, 68, { scale: 0.86 }), line("M45 24v14", "0.1 4.5"), ball(45, 11)],
  next_to: () => [stand(54, 62), shadow(23, 62), ball(23, 53)],
  in_front_of: () => [stand(46, 50, { solid: true }), shadow(41, 67, 12), ball(41, 55, 12)],
  behind: () => [ball(56, 29, 11), stand(43, 66, { solid: true })],
  far_from: () => [
    stand(73, 60, { scale: 0.66 }),
    shadow(10, 60, 7),
    ball(10, 53, 7),
    line("M23 50h32M27 46l-4 4 4 4M51 46l4 4-4 4"),
  ],
  no_relation: () => [
    ball(17, 40, 8),
    stand(71, 52, { scale: 0.66 }),
    svg("path", { d: "M35 32l16 16M51 32 35 48", class: "guide cross" }),
  ],
};

export function labelDrawing(label: string): SVGElement {
  return svg(
    "svg",
    { class: "diagram", viewBox: "0 0 90 74", "aria-hidden": true },
    label !== "no_relation" && shape("M12 46h66l11 26H1Z", "rgb(160 140 230 / 20%)"),
    DRAWINGS[label]?.(),
  );
}

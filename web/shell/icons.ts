import { svg } from "./dom";

/** Strokes on a square of 24. */
const PATHS = {
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14.5h8",
  left: "M15 6l-6 6 6 6",
  link: "M9 15l6-6M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
  orbit: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  pin: "M8 3h8M9.5 3v7L6 15h12l-3.5-5V3M12 15v6",
  plan: "M4 4h16v16H4zM4 12h6v3M14 4v6h6",
  rearrange: "M3 7h4l9 10h5M3 17h4l2.5-2.8M13.5 9.8L16 7h5M18 4l3 3-3 3M18 14l3 3-3 3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  remove: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  restarts: "M5 20v-6M12 20V9M19 20V4",
  right: "M9 6l6 6-6 6",
  seeds: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  turn: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 010 10h-3",
  up: "M6 15l6-6 6 6",
  walk: "M13 3.5v1M8 21l3-7 4 3v4M11 14l1.5-6L8 10v3M12.5 8l2 3.5L18 12",
};

export type IconName = keyof typeof PATHS;

/** For decoration: what holds it needs a name of its own. */
export function icon(name: IconName): SVGSVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}

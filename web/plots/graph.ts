// A plot graph from top to bottom, with each event below all that come before it.

import type { Plot, Plot_Event } from "@proto/plots";

import { svg } from "../shell/dom";
import { percent } from "../shell/words";

const WIDTH = 196;
const HEIGHT = 44;
const ACROSS = WIDTH + 14;
const DOWN = HEIGHT + 30;
const MOST_LETTERS = 30;
const MOST_IN_ROW = 4;

/** For each shown event, the shown ones straight before it. A path may lead through hidden ones. */
function parentsOf(plot: Plot, shown: Set<string>): Map<string, string[]> {
  const earlier = new Map<string, Set<string>>();
  const parents = new Map<string, string[]>();
  for (const { id } of plot.events) {
    const firsts = plot.before.filter(({ then }) => then === id).map(({ first }) => first);
    const all = new Set(firsts.flatMap((first) => [first, ...(earlier.get(first) ?? [])]));
    earlier.set(id, all);
    if (!shown.has(id)) continue;
    const seen = [...all].filter((other) => shown.has(other));
    const implied = new Set(seen.flatMap((other) => [...(earlier.get(other) ?? [])]));
    parents.set(
      id,
      seen.filter((other) => !implied.has(other)),
    );
  }
  return parents;
}

function shortened(label: string): string {
  const letters = [...label];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : label;
}

export function drawGraph(
  plot: Plot,
  events: Plot_Event[],
  chosen: Set<string>,
  toggle: (id: string) => void,
): SVGElement {
  const parents = parentsOf(plot, new Set(events.map(({ id }) => id)));
  const rows: string[][] = [];
  const rowOf = new Map<string, number>();
  for (const [id, above] of parents) {
    let row = Math.max(-1, ...above.map((parent) => rowOf.get(parent) ?? 0)) + 1;
    while ((rows[row]?.length ?? 0) >= MOST_IN_ROW) row++;
    (rows[row] ??= []).push(id);
    rowOf.set(id, row);
  }
  const width = Math.max(1, ...rows.map((row) => row.length)) * ACROSS;
  const places = new Map(
    rows.flatMap((row, y) =>
      row.map((id, x) => [
        id,
        { x: width / 2 + (x - (row.length - 1) / 2) * ACROSS, y: (y + 0.5) * DOWN },
      ]),
    ),
  );
  const line = (from: string, to: string, kind: string): SVGElement | undefined => {
    const [a, b] = [places.get(from), places.get(to)];
    if (!a || !b) return undefined;
    const bend = DOWN * 0.7;
    const d = `M${a.x} ${a.y}C${a.x} ${a.y + bend} ${b.x} ${b.y - bend} ${b.x} ${b.y}`;
    return svg("path", { class: kind, d });
  };
  const box = ({ id, label, share, optional }: Plot_Event): SVGElement => {
    const { x, y } = places.get(id) ?? { x: 0, y: 0 };
    return svg(
      "g",
      {
        id: `event-${id}`,
        class: optional ? "optional" : "usual",
        transform: `translate(${x} ${y})`,
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "aria-pressed": chosen.has(id),
        onclick: () => toggle(id),
        onkeydown: ({ key }) => key === "Enter" && toggle(id),
      },
      svg("title", {}, label),
      svg("rect", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 8 }),
      svg("text", { y: -2 }, shortened(label)),
      svg("text", { y: 14, class: "share" }, percent(share)),
    );
  };
  return svg(
    "svg",
    { class: "graph", width, height: rows.length * DOWN },
    [...parents].map(([id, above]) => above.map((parent) => line(parent, id, "before"))),
    plot.exclusive.map(({ one, other }) => line(one, other, "excludes")),
    events.map(box),
  );
}

// A story's rooms and the ways between them, as a player would sketch them.

import type { StoryMap, StoryMap_Room, StoryMap_Way } from "@proto/writing";

import { svg } from "../shell/dom";

const [WIDTH, HEIGHT] = [132, 72];
const [ACROSS, DOWN] = [176, 112];
const LETTERS = 21;

const cut = (text: string, most = LETTERS): string =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

const middleOf = ({ column, row }: StoryMap_Room): [number, number] => [
  column * ACROSS,
  row * DOWN,
];

function drawWay(way: StoryMap_Way, from: StoryMap_Room, to: StoryMap_Room): SVGElement {
  const [[x1, y1], [x2, y2]] = [middleOf(from), middleOf(to)];
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  const climbs = ["up", "down"].includes(way.direction);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  const words = [way.door, way.locked && "locked", way.one_way && "one way", way.direction];
  return svg(
    "g",
    { class: `way${climbs ? " climbs" : ""}${way.locked ? " locked" : ""}` },
    svg("title", {}, `${from.text} to ${to.text}: ${words.filter(Boolean).join(", ")}`),
    svg("line", { x1, y1, x2, y2 }),
    way.door && svg("rect", { x: -3, y: -10, width: 6, height: 20, rx: 2, transform }),
    way.one_way && svg("path", { d: "M6 -6 L16 0 L6 6 Z", transform }),
    climbs && svg("text", { x: x + 14, y: y + 14 }, "stairs"),
  );
}

function drawRoom(room: StoryMap_Room, onPick: (line: number) => void): SVGElement {
  const [x, y] = middleOf(room);
  const people = [...(room.start ? ["You"] : []), ...room.people];
  const line = (text: string, style: string, down: number): SVGElement =>
    svg("text", { class: style, x, y: y + down }, text);
  return svg(
    "g",
    { class: room.start ? "room start" : "room", onclick: () => onPick(room.line) },
    svg("title", {}, [room.text, ...people, ...room.things].join("\n")),
    svg("rect", { x: x - WIDTH / 2, y: y - HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 8 }),
    line(cut(room.text, LETTERS - 4), "name", -12),
    line(cut(people.join(", ")), "people", 6),
    line(cut(room.things.join(", ")), "things", people.length > 0 ? 22 : 8),
  );
}

/** `onPick` gets the line that first names a room. */
export function drawMap({ rooms, ways }: StoryMap, onPick: (line: number) => void): SVGElement {
  const named = new Map(rooms.map((room) => [room.name, room]));
  const [xs, ys] = [0, 1].map((axis) => rooms.map((room) => middleOf(room)[axis] ?? 0)) as [
    number[],
    number[],
  ];
  const [left, top] = [Math.min(...xs) - ACROSS / 2, Math.min(...ys) - DOWN / 2];
  const [width, height] = [Math.max(...xs) + ACROSS / 2 - left, Math.max(...ys) + DOWN / 2 - top];
  return svg(
    "svg",
    {
      class: "story-map",
      role: "img",
      "aria-label": "Map",
      viewBox: `${left} ${top} ${width} ${height}`,
      style: { maxWidth: `${width}px` },
    },
    ways.map((way) => {
      const [from, to] = [named.get(way.from), named.get(way.to)];
      return from && to && drawWay(way, from, to);
    }),
    rooms.map((room) => drawRoom(room, onPick)),
  );
}

// A layout seen from above, with no three.js. Points are (x, z) in metres.

import type { Placement } from "@proto/layout";
import type { Opening, Rectangle, Room, Size } from "@proto/space";
import { SIDE_NAMES } from "@space";

export interface Point {
  x: number;
  z: number;
}

/** The inner face of a wall, from its low end, as an opening's offset runs. */
export interface Wall {
  start: Point;
  along: Point;
  inward: Point;
  length: number;
  doors: Opening[];
  windows: Opening[];
}

/** A turned rectangle. */
export interface Footprint {
  centre: Point;
  front: Point;
  halfWidth: number;
  halfDepth: number;
}

export const pointOf = (position?: Point): Point => ({ x: position?.x ?? 0, z: position?.z ?? 0 });
export const dot = (a: Point, b: Point): number => a.x * b.x + a.z * b.z;
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, z: a.z - b.z });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.z - b.z);

export function ahead(from: Point, direction: Point, metres: number): Point {
  return { x: from.x + direction.x * metres, z: from.z + direction.z * metres };
}

/** The nearest value from `low` to `high`, or their middle if there is no room between them. */
export function between(value: number, low: number, high: number): number {
  return low > high ? (low + high) / 2 : Math.min(Math.max(value, low), high);
}

export function facing(yawDegrees: number): Point {
  const yaw = (yawDegrees * Math.PI) / 180;
  return { x: Math.sin(yaw), z: Math.cos(yaw) };
}

export const yawOf = (direction: Point): number =>
  ((Math.atan2(direction.x, direction.z) * 180) / Math.PI + 360) % 360;

export function cornersOf({ outline, width, depth }: Room): Point[] {
  if (outline.length > 0) return outline;
  return [
    { x: 0, z: 0 },
    { x: width, z: 0 },
    { x: width, z: depth },
    { x: 0, z: depth },
  ];
}

/** `corners` are the room's own, in whatever frame the walls are wanted. */
export function wallsOf(room: Room, corners = cornersOf(room)): Wall[] {
  const edges = corners.map((from, i) => ({ from, to: corners[(i + 1) % corners.length] ?? from }));
  const turn = Math.sign(
    edges.reduce((sum, { from, to }) => sum + from.x * to.z - to.x * from.z, 0),
  );
  return edges.map(({ from, to }, edge) => {
    const length = distance(from, to);
    const way = { x: (to.x - from.x) / length, z: (to.z - from.z) / length };
    // A slanted wall's low end is that of the axis which it is nearest to.
    const turns = Number(((2 * Math.atan2(-way.z * turn, way.x * turn)) / Math.PI).toFixed(6));
    const quarter = (Math.sign(turns) * Math.round(Math.abs(turns))) & 3;
    const isBackward = (quarter === 0 || quarter === 3) === turn < 0;
    const isHere = (opening: Opening): boolean =>
      (opening.edge ?? SIDE_NAMES.indexOf(opening.wall.toLowerCase())) === edge;
    return {
      start: isBackward ? to : from,
      along: isBackward ? { x: -way.x, z: -way.z } : way,
      inward: { x: -way.z * turn, z: way.x * turn },
      length,
      doors: room.doors.filter(isHere),
      windows: room.windows.filter(isHere),
    };
  });
}

export function isWithin(corners: Point[], { x, z }: Point): boolean {
  const crossed = corners.filter((from, i) => {
    const to = corners.at(i - 1) ?? from;
    if (from.z > z === to.z > z) return false;
    return x < from.x + ((z - from.z) * (to.x - from.x)) / (to.z - from.z);
  });
  return crossed.length % 2 === 1;
}

export const middleOf = ({ x, z, width, depth }: Rectangle): Point => ({
  x: x + width / 2,
  z: z + depth / 2,
});

/** The nearest point of `area` that is at least `margin` from its sides. */
export function nearestIn(area: Rectangle, { x, z }: Point, margin: Point = { x: 0, z: 0 }): Point {
  return {
    x: between(x, area.x + margin.x, area.x + area.width - margin.x),
    z: between(z, area.z + margin.z, area.z + area.depth - margin.z),
  };
}

export function boundsOf(points: Point[]): Rectangle {
  const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)];
  const [x, z] = [Math.min(...xs), Math.min(...zs)];
  return { x, z, width: Math.max(...xs) - x, depth: Math.max(...zs) - z };
}

/** The point of the wall that is nearest, and at least `margin` from its ends. */
export function nearestOn(wall: Wall, point: Point, margin = 0): Point {
  const offset = dot(minus(point, wall.start), wall.along);
  return ahead(wall.start, wall.along, between(offset, margin, wall.length - margin));
}

/** The wall that a thing at `point`, facing `front`, has its back to. */
export function wallBehind(walls: Wall[], point: Point, front: Point): Wall | undefined {
  // The facets of a round wall differ in little but their bearing.
  const gap = (wall: Wall): number =>
    distance(nearestOn(wall, point), point) - dot(wall.inward, front);
  const behind = walls.filter((wall) => dot(wall.inward, front) > 0.7);
  const gaps = behind.map(gap);
  return behind[gaps.indexOf(Math.min(...gaps))];
}

/** The box around a thing before its yaw: its own size, unless it is toppled. */
export function sizeAsItLies({ size, pitch = 0, roll = 0 }: Placement): Size {
  const { width = 0, height = 0, depth = 0 } = size ?? {};
  const turned = (a: number, b: number, degrees: number): [number, number] => {
    const { x, z } = facing(degrees);
    return [a * Math.abs(z) + b * Math.abs(x), a * Math.abs(x) + b * Math.abs(z)];
  };
  const [pitched, deep] = turned(height, depth, pitch);
  const [wide, high] = turned(width, pitched, roll);
  return { width: wide, height: high, depth: deep };
}

export function footprintOf(placement: Placement): Footprint {
  const { width, depth } = sizeAsItLies(placement);
  return {
    centre: pointOf(placement.position),
    front: facing(placement.yaw),
    halfWidth: width / 2,
    halfDepth: depth / 2,
  };
}

export function footprintAround(area: Rectangle): Footprint {
  const [halfWidth, halfDepth] = [area.width / 2, area.depth / 2];
  return { centre: middleOf(area), front: facing(0), halfWidth, halfDepth };
}

const rightOf = ({ front }: Footprint): Point => ({ x: front.z, z: -front.x });

/** Between the room's frame and a footprint's own, where x is to its right and z to its front. */
export function toOwn(print: Footprint, point: Point): Point {
  const offset = minus(point, print.centre);
  return { x: dot(offset, rightOf(print)), z: dot(offset, print.front) };
}

export function toRoom(print: Footprint, point: Point): Point {
  return ahead(ahead(print.centre, rightOf(print), point.x), print.front, point.z);
}

/** How far it reaches from its centre along a unit vector. */
export function reach(print: Footprint, direction: Point): number {
  return (
    print.halfWidth * Math.abs(dot(rightOf(print), direction)) +
    print.halfDepth * Math.abs(dot(print.front, direction))
  );
}

/** Its four corners: back left, back right, front right and front left. */
export function outlineOf(print: Footprint): Point[] {
  const { halfWidth: x, halfDepth: z } = print;
  const corners = [
    { x: -x, z: -z },
    { x, z: -z },
    { x, z },
    { x: -x, z },
  ];
  return corners.map((corner) => toRoom(print, corner));
}

export function endsOf(wall: Wall, { offset, width }: Opening): [Point, Point] {
  return [ahead(wall.start, wall.along, offset), ahead(wall.start, wall.along, offset + width)];
}

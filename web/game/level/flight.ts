// Stairs between storeys, as a walker takes them.

import type { Stairs } from "@proto/space";
import type { Area, World } from "@proto/world";

import { bearing, moved, type Point, radians, relative } from "./ground";

// In metres, as common/space/stairs.cc has them.
const WELL = 0.1;
const SPIRAL_WALK = 0.38;
const SPIRAL_CORNERS = 12;
/** Metres from the stairs to the floor that they are entered from. */
const APPROACH = 0.55;
/** Metres from their edge within which one who walks toward them takes them. */
const AT_EDGE = 0.4;
/** The share of the rise at which a climber counts as on the upper storey. */
const ARRIVAL = 0.6;

/** Across from the side where they start, along from their near end, and the share of their rise. */
type Tread = [number, number, number];

function treadsOf(shape: Stairs["shape"], width: number, depth: number): Tread[] {
  if (shape === "STRAIGHT") {
    return [-APPROACH, 0, ARRIVAL * depth, depth, depth + APPROACH].map((along) => [
      width / 2,
      along,
      Math.min(Math.max(along / depth, 0), 1),
    ]);
  }
  const half = (width - WELL) / 4;
  const foot: Tread[] = [
    [half, -APPROACH, 0],
    [half, 0, 0],
  ];
  if (shape === "TURNING") {
    const up: Tread[] = [...foot, [half, depth - 2 * half, 0.5], [half, depth - half, 0.5]];
    return [...up, ...up.map(([x, z, rise]): Tread => [width - x, z, 1 - rise]).reverse()];
  }
  const radius = Math.min(width, depth) / 2 - SPIRAL_WALK;
  const round = Array.from({ length: SPIRAL_CORNERS + 1 }, (_, i): Tread => {
    const angle = (1.5 * Math.PI * i) / SPIRAL_CORNERS;
    const [x, z] = [-radius * Math.cos(angle), radius * Math.sin(angle)];
    return [width / 2 + x, depth / 2 + z, i / SPIRAL_CORNERS];
  });
  return [...foot, ...round, [half, 0, 1], [half, -APPROACH, 1]];
}

/** Stairs as they are taken from one of their ends. */
export class Flight {
  /** On the floor before them, and beyond them. */
  readonly start: Point;
  readonly end: Point;

  /** `line` runs from the floor of `from` to that of `to`. */
  constructor(
    readonly from: Area,
    readonly to: Area,
    readonly line: Point[],
    private readonly width: number,
  ) {
    this.start = line[0] as Point;
    this.end = line.at(-1) as Point;
  }

  isReverseOf(other?: Flight): boolean {
    return this.start === other?.end;
  }

  /** Whether one at `point`, going along `angle`, walks onto them. */
  isEntered(point: Point, angle: number): boolean {
    const edge = this.line[1] as Point;
    const onward = bearing(this.start, edge);
    const [ahead, aside] = relative(point, edge, onward);
    return (
      point.storey === this.from.storey &&
      Math.cos(angle - onward) > 0.5 &&
      Math.abs(ahead) < AT_EDGE &&
      Math.abs(aside) < this.width / 2
    );
  }
}

function middleOf({ bounds }: Area, { area }: Stairs): Point {
  return {
    x: (bounds?.x ?? 0) + (area?.x ?? 0) + (area?.width ?? 0) / 2,
    z: (bounds?.z ?? 0) + (area?.z ?? 0) + (area?.depth ?? 0) / 2,
  };
}

function bothWays(lower: Area, upper: Area, stairs: Stairs): Flight[] {
  const { shape, area, yaw, rise, mirrored } = stairs;
  const sides = [area?.width ?? 0, area?.depth ?? 0];
  const [width = 0, depth = 0] = yaw % 180 === 0 ? sides : sides.reverse();
  const line = treadsOf(shape, width, depth).map(([across, along, share], i, all): Point => {
    const ahead = moved(middleOf(lower, stairs), radians(yaw), along - depth / 2);
    const { x, z } = moved(ahead, radians(yaw + (mirrored ? -90 : 90)), across - width / 2);
    const storey = (share > ARRIVAL ? upper : lower).storey;
    const isFloor = i === 0 || i === all.length - 1;
    return isFloor ? { x, z, storey } : { x, z, storey, tread: lower.elevation + share * rise };
  });
  const flight = shape === "STRAIGHT" ? width : width / 2;
  return [
    new Flight(lower, upper, line, flight),
    new Flight(upper, lower, line.toReversed(), flight),
  ];
}

/** The room that stairs arrive in has them too, under its floor. */
export function flightsOf({ areas }: World): Flight[] {
  const all = areas.flatMap((area) =>
    (area.scene?.room?.stairs ?? []).map((stairs) => ({ area, stairs, ...middleOf(area, stairs) })),
  );
  return all.flatMap((head) => {
    const foot = all.find(
      ({ area, stairs, x, z }) =>
        head.stairs.base < 0 &&
        stairs.base === 0 &&
        area.storey === head.area.storey - 1 &&
        Math.hypot(x - head.x, z - head.z) < WELL,
    );
    return foot ? bothWays(foot.area, head.area, foot.stairs) : [];
  });
}

import type { Area, World } from "@proto/world";

import { type Flight, flightsOf } from "./flight";
import { floorHeight } from "./floor_height";
import { Grid, gridsOf } from "./grid";
import { distance, isLevel, type Point } from "./ground";

/** Cells to either side within which a free one is looked for. */
const SEARCH = 15;

/** The floors: where the centre of a walker can be with every door open, and the ways across them. */
export class Navigation {
  readonly free: Grid;
  /** Each of the stairs, upward and downward. */
  readonly flights: Flight[];
  /** One more than the index of the area that each cell is in, out to the middle of its walls. */
  private readonly owners: Grid;

  constructor(private readonly world: World) {
    this.free = new Grid(world);
    for (const { runs, storey } of gridsOf(world)) {
      let start = this.free.indexOf({ x: 0, z: 0, storey });
      runs.forEach((length, i) => this.free.values.fill(i % 2, start, (start += length)));
    }
    this.owners = new Grid(world);
    world.areas.forEach(({ floor, storey }, i) => {
      for (const rectangle of floor) this.owners.paint(storey, rectangle, i + 1, world.tile / 2);
    });
    this.flights = flightsOf(world);
  }

  isFree(point: Point): boolean {
    return this.free.at(point) === 1;
  }

  areaAt(point: Point): Area | undefined {
    return this.world.areas[this.owners.at(point) - 1];
  }

  /** The y under foot. */
  heightAt(point: Point): number {
    const area = this.areaAt(point);
    return point.tread ?? (area ? floorHeight(area, point) : 0);
  }

  /** The names of the corridors and stairwells that can be reached from one, through no location. */
  corridorsFrom(first: Area): string[] {
    const { free, owners } = this;
    const found = new Set([first]);
    for (const area of found) {
      const beyond = this.flights.filter(({ from }) => from === area).map(({ to }) => to);
      const { x = 0, z = 0, width = 0, depth = 0 } = area.bounds ?? {};
      const rim = this.world.tile;
      const own = this.world.areas.indexOf(area) + 1;
      for (let south = z - rim; south < z + depth + rim; south += free.cell) {
        for (let east = x - rim; east < x + width + rim; east += free.cell) {
          const index = free.indexOf({ x: east + 0.01, z: south + 0.01, storey: area.storey });
          if (owners.values[index] !== own || free.values[index] !== 1) continue;
          for (const next of free.around(index)) {
            const other = this.world.areas[(owners.values[next] ?? 0) - 1];
            if (other && other !== area && free.values[next] === 1) beyond.push(other);
          }
        }
      }
      for (const other of beyond) if (other.corridor) found.add(other);
    }
    return [...found].map(({ name }) => name);
  }

  /** The point itself if it is free floor of one of `areas`, or else the nearest that is. */
  nearest(point: Point, areas: readonly string[]): Point | undefined {
    if (this.allows(point, areas)) return point;
    let best: Point | undefined;
    const { cell } = this.free;
    for (let row = -SEARCH; row <= SEARCH; row++) {
      for (let column = -SEARCH; column <= SEARCH; column++) {
        const index = this.free.indexOf({
          ...point,
          x: point.x + column * cell,
          z: point.z + row * cell,
        });
        const other = this.free.middleOf(index);
        const isNearer = !best || distance(other, point) < distance(best, point);
        if (isNearer && this.allows(other, areas)) best = other;
      }
    }
    return best;
  }

  /** The corners of a short way that stays within `areas`, up to the floor nearest to `to`. */
  path(from: Point, to: Point, areas: readonly string[]): Point[] | undefined {
    const flights = this.flights.filter((flight) =>
      [flight.from, flight.to].every(({ name }) => areas.includes(name)),
    );
    const ways = new Map<Point, Point[]>([[from, []]]);
    for (const [at, behind] of ways) {
      const rest = this.levelPath(at, to, areas);
      if (rest) return [...behind, ...rest];
      for (const { start, end, line } of flights) {
        const approach = ways.has(end) ? undefined : this.levelPath(at, start, areas);
        if (approach) ways.set(end, [...behind, ...approach, ...line]);
      }
    }
    return undefined;
  }

  private levelPath(from: Point, to: Point, areas: readonly string[]): Point[] | undefined {
    if (!isLevel(from, to)) return undefined;
    const [start, goal] = [this.nearest(from, areas), this.nearest(to, areas)];
    if (!start || !goal) return undefined;
    const cells = this.search(start, goal, areas);
    if (!cells) return undefined;
    const corners: Point[] = [];
    let anchor = start;
    cells.forEach((cell, i) => {
      const next = cells[i + 1];
      if (!next || !this.isStraight(anchor, next, areas)) corners.push((anchor = cell));
    });
    return corners;
  }

  private allows(point: Point, areas: readonly string[]): boolean {
    return this.isFree(point) && areas.includes(this.areaAt(point)?.name ?? "");
  }

  /** Breadth first from the goal, so that the links read from the start. */
  private search(start: Point, goal: Point, areas: readonly string[]): Point[] | undefined {
    const { free } = this;
    const [first, last] = [free.indexOf(start), free.indexOf(goal)];
    const onward = new Map([[last, last]]);
    for (const index of onward.keys()) {
      if (index === first) break;
      for (const other of free.around(index)) {
        if (onward.has(other) || !this.allows(free.middleOf(other), areas)) continue;
        onward.set(other, index);
      }
    }
    if (!onward.has(first)) return undefined;
    const cells: Point[] = [];
    for (let index = first; index !== last; index = onward.get(index) ?? last) {
      cells.push(free.middleOf(index));
    }
    return [...cells, goal];
  }

  private isStraight(from: Point, to: Point, areas: readonly string[]): boolean {
    const steps = Math.ceil((3 * distance(from, to)) / this.free.cell);
    for (let i = 1; i < steps; i++) {
      const [x, z] = [(to.x - from.x) * (i / steps), (to.z - from.z) * (i / steps)];
      if (!this.allows({ ...from, x: from.x + x, z: from.z + z }, areas)) return false;
    }
    return true;
  }
}

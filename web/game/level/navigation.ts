import type { Area, NavigationGrid, World } from "@proto/world";

import { Grid } from "./grid";
import { distance, type Point } from "./ground";

/** Cells to either side within which a free one is looked for. */
const SEARCH = 15;

/** The floor: where the centre of a walker can be with every door open, and the ways across it. */
export class Navigation {
  readonly free: Grid;
  /** One more than the index of the area that each cell is in, out to the middle of its walls. */
  private readonly owners: Grid;

  constructor(private readonly world: World) {
    const grid = world.navigation as NavigationGrid;
    this.free = new Grid(grid);
    let start = 0;
    grid.runs.forEach((length, i) => this.free.values.fill(i % 2, start, (start += length)));
    this.owners = new Grid(grid);
    world.areas.forEach(({ floor }, i) => {
      for (const rectangle of floor) this.owners.paint(rectangle, i + 1, world.tile / 2);
    });
  }

  isFree(point: Point): boolean {
    return this.free.at(point) === 1;
  }

  areaAt(point: Point): Area | undefined {
    return this.world.areas[this.owners.at(point) - 1];
  }

  /** The point itself if it is free floor of one of `areas`, or else the nearest that is. */
  nearest(point: Point, areas: readonly string[]): Point | undefined {
    if (this.allows(point, areas)) return point;
    let best: Point | undefined;
    const { cell } = this.free;
    for (let row = -SEARCH; row <= SEARCH; row++) {
      for (let column = -SEARCH; column <= SEARCH; column++) {
        const index = this.free.indexOf({ x: point.x + column * cell, z: point.z + row * cell });
        const other = this.free.middleOf(index);
        const isNearer = !best || distance(other, point) < distance(best, point);
        if (isNearer && this.allows(other, areas)) best = other;
      }
    }
    return best;
  }

  /** The corners of a short way that stays within `areas`, up to the floor nearest to `to`. */
  path(from: Point, to: Point, areas: readonly string[]): Point[] | undefined {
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
      for (const other of [index - 1, index + 1, index - free.columns, index + free.columns]) {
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
      if (!this.allows({ x: from.x + x, z: from.z + z }, areas)) return false;
    }
    return true;
  }
}

import type { NavigationGrid, Rectangle } from "@proto/world";

import type { Point } from "./ground";

/** A number for each cell of the world's navigation grid; 0 outside it. */
export class Grid {
  readonly cell: number;
  readonly columns: number;
  readonly values: Uint16Array;

  constructor({ cell, columns, rows }: NavigationGrid) {
    this.cell = cell;
    this.columns = columns;
    this.values = new Uint16Array(columns * rows);
  }

  indexOf({ x, z }: Point): number {
    const column = Math.floor(x / this.cell);
    if (column < 0 || column >= this.columns) return -1;
    return Math.floor(z / this.cell) * this.columns + column;
  }

  middleOf(index: number): Point {
    const row = Math.floor(index / this.columns);
    return { x: ((index % this.columns) + 0.5) * this.cell, z: (row + 0.5) * this.cell };
  }

  at(point: Point): number {
    return this.values[this.indexOf(point)] ?? 0;
  }

  /** Sets the cells whose middles are in the rectangle, grown by `margin`, and pass `test`. */
  paint(
    { x, z, width, depth }: Rectangle,
    value: number,
    margin = 0,
    test?: (middle: Point) => boolean,
  ): void {
    const cells = (metres: number): number => Math.max(Math.round(metres / this.cell), 0);
    const east = Math.min(cells(x + width + margin), this.columns);
    for (let row = cells(z - margin); row < cells(z + depth + margin); row++) {
      for (let column = cells(x - margin); column < east; column++) {
        const index = row * this.columns + column;
        if (!test || test(this.middleOf(index))) this.values[index] = value;
      }
    }
  }
}

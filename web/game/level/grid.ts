import type { NavigationGrid, Rectangle, World } from "@proto/world";

import type { Point } from "./ground";

/** One for each storey, all of one size. */
export const gridsOf = ({ navigation, other_navigation }: World): NavigationGrid[] => [
  navigation as NavigationGrid,
  ...other_navigation,
];

/** A number for each cell of the world's navigation grids; 0 outside them. */
export class Grid {
  readonly cell: number;
  readonly columns: number;
  /** Storey after storey. */
  readonly values: Uint16Array;
  private readonly rows: number;
  private readonly storeys: number[];

  constructor(world: World) {
    const { cell, columns, rows } = world.navigation as NavigationGrid;
    [this.cell, this.columns, this.rows] = [cell, columns, rows];
    this.storeys = gridsOf(world).map(({ storey }) => storey);
    this.values = new Uint16Array(columns * rows * this.storeys.length);
  }

  indexOf({ x, z, storey = 0 }: Point): number {
    const [column, row] = [Math.floor(x / this.cell), Math.floor(z / this.cell)];
    const layer = this.storeys.indexOf(storey);
    if (column < 0 || column >= this.columns || row < 0 || row >= this.rows || layer < 0) return -1;
    return (layer * this.rows + row) * this.columns + column;
  }

  middleOf(index: number): Point {
    const row = Math.floor(index / this.columns);
    return {
      x: ((index % this.columns) + 0.5) * this.cell,
      z: ((row % this.rows) + 0.5) * this.cell,
      storey: this.storeys[Math.floor(row / this.rows)] ?? 0,
    };
  }

  /** The four cells beside one. */
  around(index: number): number[] {
    return [index - 1, index + 1, index - this.columns, index + this.columns];
  }

  at(point: Point): number {
    return this.values[this.indexOf(point)] ?? 0;
  }

  /** Sets the cells whose middles are in the rectangle, grown by `margin`, and pass `test`. */
  paint(
    storey: number,
    { x, z, width, depth }: Rectangle,
    value: number,
    margin = 0,
    test?: (middle: Point) => boolean,
  ): void {
    const cells = (metres: number): number => Math.max(Math.round(metres / this.cell), 0);
    const first = this.indexOf({ x: 0, z: 0, storey });
    const east = Math.min(cells(x + width + margin), this.columns);
    const south = Math.min(cells(z + depth + margin), this.rows);
    for (let row = cells(z - margin); row < south; row++) {
      for (let column = cells(x - margin); column < east; column++) {
        const index = first + row * this.columns + column;
        if (!test || test(this.middleOf(index))) this.values[index] = value;
      }
    }
  }
}

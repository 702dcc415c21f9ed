// The shape of open ground, as common/space/height_field.h has it. It has no three.js.

import type { HeightGrid } from "@proto/land";

import { between, type Point } from "./floor_plan";

/** Rise over run. Nobody walks on ground that is steeper. */
const STEEPEST = 1.2;

export interface Ground {
  y: number;
  isSteep: boolean;
}

/** Nothing beyond the grid. */
export function groundAt(grid: HeightGrid, point: Point): Ground | undefined {
  const { cell, columns, rows, centimetres } = grid;
  const [across, down] = [(point.x - grid.x) / cell, (point.z - grid.z) / cell];
  if (!(across >= 0 && down >= 0 && across <= columns - 1 && down <= rows - 1)) return undefined;
  const column = between(Math.floor(across), 0, columns - 2);
  const row = between(Math.floor(down), 0, rows - 2);
  const corner = (east: number, south: number): number =>
    (centimetres[(row + south) * columns + column + east] ?? 0) / 100;
  const [u, v] = [across - column, down - row];
  const [x, z] =
    u >= v
      ? [corner(1, 0) - corner(0, 0), corner(1, 1) - corner(1, 0)]
      : [corner(1, 1) - corner(0, 1), corner(0, 1) - corner(0, 0)];
  return { y: corner(0, 0) + u * x + v * z, isSteep: Math.hypot(x, z) > STEEPEST * cell };
}

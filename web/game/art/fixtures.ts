// The prefabs of furniture that a story uses. Each is made to the size that the world kept for it.

import type { Size } from "@proto/space";
import { Object3D } from "three";

import {
  ball,
  box,
  type Colour,
  hoop,
  pair,
  shade,
  type Shape,
  solid,
  type Triple,
} from "./shapes";

const [BRASS, IRON] = ["#e3b84f", "#2a303d"];
/** Metres. */
const BOARD = 0.04;

export interface Fixture {
  root: Object3D;
  /** From 0, shut, to 1. */
  open?: (share: number) => void;
  /** Where what is `in` it lies. */
  shelf?: Triple;
}

function hinged(at: Triple, shapes: Shape[]): Object3D {
  const part = solid(shapes);
  part.position.set(...at);
  return part;
}

/** With no front, and with its floor at the height `shelf`. */
const carcass = (colour: Colour, { width, height, depth }: Size, shelf: number): Shape[] => [
  ...pair((side) =>
    box(colour, [BOARD, height, depth], [(side * (width - BOARD)) / 2, height / 2, 0]),
  ),
  box(shade(colour, 0.3), [width - BOARD, height, BOARD], [0, height / 2, (BOARD - depth) / 2]),
  box(colour, [width + BOARD, BOARD, depth + BOARD], [0, height, 0]),
  box(shade(colour, 0.5), [width - BOARD, shelf, depth - BOARD], [0, shelf / 2, 0]),
];

function cabinet(size: Size, colour: Colour = "#96633a"): Fixture {
  const { width, height, depth } = size;
  const doors = [-1, 1].map((side) =>
    hinged(
      [(side * width) / 2, height / 2, depth / 2],
      [
        box(colour, [width / 2 - 0.01, height - BOARD, BOARD], [(-side * width) / 4, 0, 0]),
        box(
          shade(colour, 0.65),
          [width / 3, height * 0.75, BOARD],
          [(-side * width) / 4, 0, 0.006],
        ),
        ball(BRASS, 0.025, [-side * (width / 2 - 0.05), 0, BOARD]),
      ],
    ),
  );
  return {
    root: new Object3D().add(solid(carcass(colour, size, height / 4)), ...doors),
    open: (share) => doors.forEach((door, i) => (door.rotation.y = (2 * i - 1) * 2 * share)),
    shelf: [0, height / 4, depth / 3],
  };
}

function safe(size: Size, colour: Colour = "#66748a"): Fixture {
  const { width, height, depth } = size;
  const door = hinged(
    [-width / 2, height / 2, depth / 2],
    [
      box(colour, [width, height - BOARD, 2 * BOARD], [width / 2, 0, 0]),
      hoop(BRASS, [width / 5, 0.02], [width / 2, 0, 0.07], [Math.PI / 2, 0, 0]),
      ...pair((side) =>
        box(BRASS, [width / 2, 0.025, 0.025], [width / 2, 0, 0.07], [0, 0, side * 0.8]),
      ),
    ],
  );
  return {
    root: new Object3D().add(solid(carcass(colour, size, height / 4)), door),
    open: (share) => (door.rotation.y = -2 * share),
    shelf: [0, height / 4, depth / 3],
  };
}

function chest({ width, height, depth }: Size, colour: Colour = "#8a5a30"): Fixture {
  const [low, high] = [0.7 * height, 0.3 * height];
  const banded = (tall: number, y: number, z: number): Shape[] => [
    box(colour, [width, tall, depth], [0, y, z]),
    ...pair((side) => box(BRASS, [0.06, tall + 0.01, depth + 0.02], [side * width * 0.33, y, z])),
  ];
  const lid = hinged([0, low, -depth / 2], banded(high, high / 2, depth / 2));
  const dark = box("#1a120c", [width - 2 * BOARD, 0.02, depth - 2 * BOARD], [0, low, 0]);
  return {
    root: new Object3D().add(solid([...banded(low, low / 2, 0), dark]), lid),
    open: (share) => (lid.rotation.x = -1.8 * share),
    shelf: [0, low, 0],
  };
}

function computer({ width, height, depth }: Size, colour: Colour = "#4dffc0"): Fixture {
  const [desk, tall] = [0.6 * height, 0.6 * height];
  const onScreen = (shape: Shape): Shape => shape.rotateX(-0.35).translate(0, desk, -depth * 0.15);
  const line = (length: number, i: number): Shape =>
    box(
      colour,
      [length * width, 0.05 * tall, 0.01],
      [(length / 2 - 0.36) * width, (0.8 - 0.13 * i) * tall, 0.05],
    );
  return {
    root: solid(
      [
        box("#566178", [width, BOARD, depth], [0, desk, 0]),
        box(IRON, [0.9 * width, desk, 0.8 * depth], [0, desk / 2, -0.05 * depth]),
        box("#aab4c6", [0.5 * width, 0.03, 0.25 * depth], [0, desk + 0.03, 0.28 * depth]),
        onScreen(box(IRON, [0.9 * width, tall, 0.07], [0, tall / 2, 0])),
      ],
      [
        onScreen(
          box(shade(colour, 0.08), [0.82 * width, 0.84 * tall, 0.01], [0, 0.52 * tall, 0.04]),
        ),
        ...[0.5, 0.3, 0.62, 0.42, 0.08].map(line).map(onScreen),
        ...[-1, 0, 1].map((i) =>
          box(colour, [0.12 * width, 0.03, 0.02], [i * 0.25 * width, 0.6 * desk, 0.36 * depth]),
        ),
      ],
    ),
  };
}

export const FIXTURES = new Map<string, (size: Size, colour?: Colour) => Fixture>(
  Object.entries({ cabinet, safe, chest, computer }),
);

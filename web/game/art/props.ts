// The prefabs of things that fit in a hand. They are larger than life, to be seen from above.

import type { Object3D } from "three";

import { ball, box, type Colour, dome, hoop, pair, rod, shade, solid, type Triple } from "./shapes";

const [GOLD, STEEL, IRON, WOOD, PAPER] = ["#f2c13d", "#d3dbe6", "#3a4050", "#8a5a30", "#f4ead2"];
const FACING: Triple = [Math.PI / 2, 0, 0];
const SIDEWAYS: Triple = [0, 0, Math.PI / 2];

export const PROPS = new Map<string, (colour?: Colour) => Object3D>(
  Object.entries({
    keycard: (colour = "#ff5a48") =>
      solid([
        box(colour, [0.36, 0.23, 0.025], [0, 0.115, 0]),
        box(PAPER, [0.362, 0.045, 0.03], [0, 0.18, 0]),
        box(GOLD, [0.075, 0.06, 0.032], [-0.1, 0.08, 0]),
        box(shade(colour, 0.4), [0.15, 0.022, 0.032], [0.06, 0.07, 0]),
      ]),
    key: (colour = GOLD) =>
      solid([
        hoop(colour, [0.07, 0.024], [0, 0.33, 0], FACING),
        rod(colour, [0.02, 0.02, 0.27], [0, 0.135, 0]),
        ...[0.025, 0.09].map((y) => box(colour, [0.08, 0.035, 0.025], [0.045, y, 0])),
      ]),
    gun: (colour = "#69738a") =>
      solid([
        box(colour, [0.36, 0.075, 0.05], [0.07, 0.18, 0]),
        box(WOOD, [0.08, 0.17, 0.055], [-0.07, 0.085, 0], [0, 0, -0.25]),
        hoop(IRON, [0.04, 0.01], [0.02, 0.125, 0], FACING),
      ]),
    bomb: (colour = "#d9382e") =>
      solid(
        [
          ...[-1, 0, 1].map((i) => rod(colour, [0.045, 0.045, 0.3], [i * 0.085, 0.15, 0])),
          box(IRON, [0.28, 0.1, 0.12], [0, 0.15, 0]),
        ],
        [box("#8dff7a", [0.14, 0.05, 0.125], [0, 0.15, 0])],
      ),
    axe: (colour = STEEL) =>
      solid([
        rod(WOOD, [0.022, 0.026, 0.62], [0, 0.31, 0]),
        box(IRON, [0.16, 0.08, 0.055], [0.03, 0.54, 0]),
        ball(colour, [0.07, 0.12, 0.018], [0.14, 0.54, 0]),
      ]),
    sword: (colour = STEEL) =>
      solid([
        rod(WOOD, [0.022, 0.022, 0.14], [0, 0.1, 0]),
        ball(GOLD, 0.035, [0, 0.03, 0]),
        box(GOLD, [0.22, 0.035, 0.045], [0, 0.18, 0]),
        rod(colour, [0.036, 0.046, 0.44], [0, 0.41, 0]).scale(1, 1, 0.35),
        rod(colour, [0, 0.036, 0.09], [0, 0.675, 0]).scale(1, 1, 0.35),
      ]),
    ring: (colour = "#ff4a6a") =>
      solid([hoop(GOLD, [0.09, 0.022], [0, 0.11, 0], FACING), ball(colour, 0.045, [0, 0.23, 0])]),
    book: (colour = "#8c2f3c") =>
      solid([
        box(PAPER, [0.23, 0.29, 0.06], [0, 0.16, 0]),
        ...pair((side) => box(colour, [0.25, 0.32, 0.016], [0, 0.16, side * 0.038])),
        box(colour, [0.02, 0.32, 0.09], [-0.125, 0.16, 0]),
        box(GOLD, [0.08, 0.08, 0.1], [0, 0.18, 0], [0, 0, Math.PI / 4]),
      ]),
    potion: (colour = "#e8487a") =>
      solid([
        ball(colour, 0.11, [0, 0.11, 0]),
        rod("#cfe8f2", [0.04, 0.045, 0.1], [0, 0.25, 0]),
        rod(WOOD, [0.04, 0.032, 0.05], [0, 0.32, 0]),
      ]),
    handset: (colour = "#4a5266") =>
      solid(
        [
          box(colour, [0.14, 0.24, 0.05], [0, 0.12, 0]),
          rod(IRON, [0.01, 0.014, 0.14], [0.04, 0.31, 0]),
          ball("#ff5a48", 0.028, [0, 0.07, 0.022]),
        ],
        [box("#7af0d0", [0.1, 0.07, 0.054], [0, 0.18, 0])],
      ),
    letter: (colour = "#c0302a") =>
      solid([
        box(PAPER, [0.25, 0.3, 0.012], [0, 0.18, 0]),
        ...[0.03, 0.33].map((y) =>
          rod(shade(PAPER, 0.8), [0.028, 0.028, 0.29], [0, y, 0], SIDEWAYS),
        ),
        ...[0.26, 0.22, 0.18].map((y) => box(IRON, [0.17, 0.01, 0.016], [0, y, 0])),
        rod(colour, [0.032, 0.032, 0.024], [0.05, 0.11, 0], FACING),
      ]),
    gold: (colour = GOLD) =>
      solid([
        ...pair((side) => box(colour, [0.12, 0.07, 0.28], [side * 0.075, 0.035, 0])),
        box(colour, [0.12, 0.07, 0.28], [0, 0.105, 0], [0, 0.3, 0]),
      ]),
    gem: (colour = "#48d0f0") =>
      solid([
        rod(colour, [0.14, 0, 0.17], [0, 0.085, 0]),
        rod(colour, [0.08, 0.14, 0.07], [0, 0.205, 0]),
      ]),
    idol: (colour = "#d8b048") =>
      solid([
        box(shade(colour, 0.6), [0.2, 0.05, 0.18], [0, 0.025, 0]),
        ball(colour, [0.1, 0.11, 0.085], [0, 0.14, 0]),
        ball(colour, [0.105, 0.1, 0.09], [0, 0.3, 0]),
        rod(shade(colour, 0.6), [0.11, 0.07, 0.07], [0, 0.41, 0]),
        ...pair((side) => ball("#28c890", 0.024, [side * 0.042, 0.31, 0.078])),
        box(IRON, [0.07, 0.018, 0.02], [0, 0.255, 0.078]),
      ]),
    lantern: (colour = "#b8863c") =>
      solid(
        [
          rod(colour, [0.1, 0.12, 0.05], [0, 0.025, 0]),
          dome(colour, [0.12, 0.09, 0.12], [0, 0.25, 0]),
          hoop(IRON, [0.05, 0.012], [0, 0.38, 0], FACING),
          ...pair((side) => box(IRON, [0.02, 0.2, 0.02], [side * 0.095, 0.15, 0])),
        ],
        [rod("#ffe9a8", [0.08, 0.08, 0.2], [0, 0.15, 0])],
      ),
    parcel: (colour = "#c99a5a") =>
      solid([
        box(colour, [0.28, 0.14, 0.2], [0, 0.07, 0]),
        box("#c0302a", [0.04, 0.146, 0.206], [0, 0.07, 0]),
        box("#c0302a", [0.286, 0.146, 0.04], [0, 0.07, 0]),
      ]),
  } satisfies Record<string, (colour?: Colour) => Object3D>),
);

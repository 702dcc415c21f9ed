// The library of looks: what a fact about a thing does to it on screen.

import type { Object3D } from "three";

import type { BoneName, Pose } from "./figure";
import { box, type Colour, hoop, pool, solid } from "./shapes";

export interface Look {
  pose?: Partial<Pose>;
  /** A character with it stays put, unless the story moves them. */
  still?: boolean;
  /** Multiplies its colours. */
  tint?: Colour;
  opens?: boolean;
  /** Worn on `bone`, or without one, set at its base. It is told the thing's height and depth. */
  ornament?: (height: number, depth: number) => Object3D;
  bone?: BoneName;
  /** Shown beside its name. */
  caption?: string;
}

const SEATED = { rise: -0.56, leftLeg: 1.9, rightLeg: 1.7, leftKnee: 0.8, rightKnee: 0.4 };
const KNEELING = { rise: -0.4, leftLeg: 1, rightLeg: 1, leftKnee: 2.55, rightKnee: 2.55 };
const FLAT = { rise: -0.5, recline: 1.5 };

export const LOOKS = new Map<string, Look>(
  Object.entries({
    tied: {
      pose: { ...KNEELING, leftArm: -0.45, rightArm: -0.45, spread: -0.2, nod: -0.35 },
      still: true,
      bone: "chest",
      ornament: () =>
        solid(
          [0.12, 0.2, 0.28].map((y) =>
            hoop("#e6cf9a", [0.27, 0.028], [0, y, -0.03]).scale(1, 1, 0.75),
          ),
        ),
      caption: "tied up",
    },
    asleep: {
      pose: { ...FLAT, glance: 0.6, leftKnee: 0.9, leftLeg: 0.5 },
      still: true,
      caption: "asleep",
    },
    lying: {
      pose: { ...FLAT, spread: 1.1, glance: -0.7 },
      still: true,
      tint: "#a8a8b8",
      ornament: () => pool("#3a060c", 0.85, 0.75),
      caption: "down",
    },
    sitting: { pose: SEATED, still: true },
    undead: { pose: { leftArm: 1.45, rightArm: 1.3, nod: 0.2 }, tint: "#8fe08a" },
    hurt: {
      pose: { lean: 0.3, leftArm: 0.4, leftElbow: 1.7 },
      bone: "head",
      ornament: () => solid([hoop("#ffffff", [0.228, 0.035], [0, 0.3, 0], [-0.2, 0, 0.2])]),
    },
    open: { opens: true, caption: "open" },
    locked: {
      ornament: (height, depth) =>
        solid([
          box("#f2c13d", [0.15, 0.13, 0.06], [0, height / 2, depth / 2 + 0.08]),
          hoop(
            "#d3dbe6",
            [0.05, 0.014],
            [0, height / 2 + 0.08, depth / 2 + 0.08],
            [Math.PI / 2, 0, 0],
          ),
        ]),
      caption: "locked",
    },
    glowing: { ornament: () => pool("#b98cff", 0.9, 0.85), tint: "#f4e4ff" },
    wrecked: { ornament: () => pool("#000000", 0.9, 0.8), tint: "#48403c" },
  } satisfies Record<string, Look>),
);

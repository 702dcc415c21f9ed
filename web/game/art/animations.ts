// The library of action animations.

import type { Pose } from "./figure";

export interface Animation {
  seconds: number;
  /** `time` runs from 0 to 1. The action takes effect halfway. */
  pose: (time: number) => Partial<Pose>;
  /** Metres from its target, if it is not done at arm's length. */
  range?: number;
}

const wave = (time: number, beats: number): number => Math.sin(time * beats * 2 * Math.PI);
const CROUCH = { rise: -0.26, leftLeg: 1.2, rightLeg: 0.7, leftKnee: 1.8, rightKnee: 1.9 };

/** For an action that no rule knows: a step forward, and a hand held out. */
export const DEFAULT_ANIMATION: Animation = {
  seconds: 0.7,
  pose: (t) => ({ lean: 0.15, rightArm: 1.1, rightElbow: 0.5 + 0.3 * wave(t, 2), leftLeg: 0.25 }),
};

export const ANIMATIONS = new Map<string, Animation>(
  Object.entries({
    take: {
      seconds: 0.5,
      pose: (t) => (t < 0.55 ? { ...CROUCH, lean: 0.6, rightArm: 1.4 } : { rightArm: 2.4 }),
    },
    stoop: { seconds: 0.6, pose: () => ({ ...CROUCH, lean: 0.7, leftArm: 1.1, rightArm: 1.1 }) },
    offer: { seconds: 0.7, pose: () => ({ lean: 0.2, rightArm: 1.45, rightElbow: 0, nod: 0.15 }) },
    work: {
      seconds: 0.7,
      pose: (t) => ({ lean: 0.1, twist: 0.25, rightArm: 1.3 + 0.35 * wave(t, 1.5) }),
    },
    tinker: {
      seconds: 1.1,
      pose: (t) => ({
        ...CROUCH,
        lean: 0.4,
        leftArm: 1.2 + 0.4 * wave(t, 4),
        rightArm: 1.2 - 0.4 * wave(t, 4),
      }),
    },
    shoot: {
      seconds: 0.9,
      range: 3,
      pose: (t) => {
        const kick = Number(t > 0.5 && t < 0.65);
        return {
          rightArm: 1.55 + 0.7 * kick,
          leftArm: 1.4,
          spread: -0.35,
          rightElbow: 0,
          lean: -0.25 * kick,
        };
      },
    },
    strike: {
      seconds: 0.7,
      pose: (t) =>
        t < 0.42
          ? { rightArm: 2.9, lean: -0.2, twist: -0.5 }
          : { rightArm: 0.7, lean: 0.5, twist: 0.4 },
    },
    talk: {
      seconds: 1.2,
      pose: (t) => ({
        nod: 0.15 * wave(t, 4),
        spread: 0.4,
        leftElbow: 1.2,
        rightElbow: 1.3 + 0.5 * wave(t, 2),
      }),
    },
    cast: {
      seconds: 1.1,
      range: 2,
      pose: (t) => ({
        spread: 0.5,
        leftArm: t < 0.45 ? 2.8 : 1.5,
        rightArm: t < 0.45 ? 2.8 : 1.5,
        rise: 0.05,
      }),
    },
    drink: {
      seconds: 0.9,
      pose: () => ({ rightArm: 1.3, rightElbow: 2, nod: -0.45, lean: -0.12 }),
    },
  } satisfies Record<string, Animation>),
);

/** What walking adds to a pose. `stride` is 1 for a run. */
export function walking(phase: number, stride: number): Partial<Pose> {
  const [swing, lift] = [stride * Math.sin(phase), stride * Math.cos(phase)];
  return {
    rise: 0.05 * (Math.abs(lift) - stride / 2),
    lean: 0.16 * stride * stride,
    twist: 0.15 * swing,
    leftLeg: 0.85 * swing,
    rightLeg: -0.85 * swing,
    leftKnee: 0.3 * stride + Math.max(lift, 0),
    rightKnee: 0.3 * stride + Math.max(-lift, 0),
    leftArm: -0.8 * swing,
    rightArm: 0.8 * swing,
    leftElbow: 0.8 * stride,
    rightElbow: 0.8 * stride,
  };
}

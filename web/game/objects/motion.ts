// What the player and the characters do alike.

import type { StoryStep } from "@proto/mediator";
import type { Staging } from "@proto/staging";

import { type Animation, ANIMATIONS, DEFAULT_ANIMATION } from "../art/animations";
import { easing, type Routine, STEP } from "../clock";
import { bearing, distance, moved, type Point, turn } from "../level/ground";
import { actionRuleFor } from "../story/rules";
import type { GameObject } from "./game_object";

const TURN = easing(12);

export function turnToward(object: GameObject, angle: number, share = TURN): void {
  object.heading += turn(object.heading, angle) * share;
}

/** `speed` is in metres a second. It stops early once `isThere`. */
export function* walk(
  object: GameObject,
  path: Point[],
  speed: number,
  isThere = () => false,
): Routine {
  for (const corner of path) {
    while (distance(object.point, corner) > speed * STEP) {
      if (isThere()) return;
      const angle = bearing(object.point, corner);
      object.point = moved(object.point, angle, speed * STEP);
      object.speed = speed;
      turnToward(object, angle, TURN * Math.min(speed / 2.5, 1));
      yield;
    }
    object.point = corner;
  }
}

export const animationFor = (staging: Staging, step: StoryStep): Animation =>
  ANIMATIONS.get(actionRuleFor(staging, step)?.animation ?? "") ?? DEFAULT_ANIMATION;

/** Plays an animation toward `target`, with `effect` in the middle of it. */
export function* perform(
  object: GameObject,
  animation: Animation,
  target: Point | undefined,
  effect: () => void,
): Routine {
  const gesture = (object.gesture = { animation, time: 0 });
  try {
    for (const half of [0.5, 1]) {
      for (; gesture.time < half; gesture.time += STEP / animation.seconds) {
        if (target) turnToward(object, bearing(object.point, target));
        yield;
      }
      if (half < 1) effect();
    }
  } finally {
    object.gesture = undefined;
  }
}

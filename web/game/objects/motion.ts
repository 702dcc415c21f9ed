// What the player and the characters do alike.

import type { StoryStep } from "@proto/mediator";
import type { Staging } from "@proto/staging";
import { MathUtils } from "three";

import { type Animation, ANIMATIONS, DEFAULT_ANIMATION } from "../art/animations";
import { easing, type Routine, STEP } from "../clock";
import { bearing, distance, moved, type Point, turn } from "../level/ground";
import { actionRuleFor } from "../story/rules";
import type { GameObject } from "./game_object";

const TURN = easing(12);
/** Metres a second on stairs, at most. */
const CLIMB = 2.6;

export function turnToward(object: GameObject, angle: number, share = TURN): void {
  object.heading += turn(object.heading, angle) * share;
}

/** `speed` is in metres a second. It stops early once `isThere`, but never on stairs. */
export function* walk(
  object: GameObject,
  path: Point[],
  speed: number,
  isThere = () => false,
): Routine {
  for (const corner of path) {
    const { tread = object.floor } = object.point;
    const length = distance(object.point, corner);
    const isOnStairs = corner.tread !== undefined || object.point.tread !== undefined;
    const pace = isOnStairs ? Math.min(speed, CLIMB) : speed;
    while (distance(object.point, corner) > pace * STEP) {
      if (!isOnStairs && isThere()) return;
      const angle = bearing(object.point, corner);
      object.point = moved(object.point, angle, pace * STEP);
      const left = distance(object.point, corner) / length;
      if (isOnStairs) object.point.tread = MathUtils.lerp(corner.tread ?? tread, tread, left);
      object.speed = pace;
      turnToward(object, angle, TURN * Math.min(pace / 2.5, 1));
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

// The library of what characters do between commands. None leaves its location.

import { pick } from "../chance";
import { easing, pause, type Routine, STEP } from "../clock";
import type { Level } from "../level";
import { bearing, distance, isLevel, type Point } from "../level/ground";
import type { GameObject } from "../objects/game_object";
import { turnToward, walk } from "../objects/motion";

/** Metres a second. */
const [STROLL, MARCH, KEEP_UP] = [0.8, 1, 3];
/** Metres from the player: where a follower stops, and where anyone takes notice. */
const [AT_HEEL, NOTICE] = [1.3, 2.2];
const GLANCE = easing(3);

export interface Surroundings {
  self: GameObject;
  level: Level;
  player: GameObject;
  chance: () => number;
}

function* glance(self: GameObject, angle: number, seconds: number): Routine {
  for (let left = seconds; left > 0; left -= STEP) {
    self.glance += (angle - self.glance) * GLANCE;
    yield;
  }
}

function* glanceAbout({ self, chance }: Surroundings): Routine {
  const side = chance() < 0.5 ? -0.9 : 0.9;
  yield* glance(self, side, 0.9);
  yield* glance(self, -side, 1.3);
  yield* glance(self, 0, 0.9);
}

const pathTo = ({ self, level }: Surroundings, point: Point): Point[] =>
  level.navigation.path(self.point, point, level.areasAround(self.location)) ?? [];

const stopsOf = ({ self, level }: Surroundings): Point[] => level.spawnsOf(self.location);

/** Faces the player while they are near, and otherwise looks about. */
function* loiter(around: Surroundings): Routine {
  const { self, player } = around;
  for (let left = 1 + 2 * around.chance(); left > 0; left -= STEP) {
    if (isLevel(self.point, player.point) && distance(self.point, player.point) < NOTICE) {
      turnToward(self, bearing(self.point, player.point), GLANCE);
      left = Math.max(left, 0.5);
    }
    yield;
  }
  yield* glanceAbout(around);
}

/** It begins with a halt, which gives the player time to hide from one who has just come in. */
function* patrol(around: Surroundings): Routine {
  yield* pause(1.5);
  for (const stop of stopsOf(around)) {
    if (distance(stop, around.self.point) < 0.5) continue;
    yield* walk(around.self, pathTo(around, stop), MARCH);
    yield* glanceAbout(around);
  }
}

function* wander(around: Surroundings): Routine {
  const { self, player, chance } = around;
  yield* loiter(around);
  const isMet = (): boolean => distance(self.point, player.point) < AT_HEEL;
  yield* walk(self, pathTo(around, pick(stopsOf(around), chance)), STROLL, isMet);
}

function* follow(around: Surroundings): Routine {
  const { self, player, level } = around;
  const aim = player.point;
  const isAway = (): boolean =>
    level.navigation.areaAt(player.point)?.name !== self.location ||
    player.point.tread !== undefined;
  if (isAway() || distance(self.point, aim) < AT_HEEL + 0.4) {
    turnToward(self, bearing(self.point, aim), GLANCE);
    return;
  }
  const isDone = (): boolean =>
    distance(self.point, player.point) < AT_HEEL || distance(aim, player.point) > 1;
  const path = pathTo(around, aim);
  yield* path.length > 0 ? walk(self, path, KEEP_UP, isDone) : pause(0.5);
}

/** Each is begun again when it ends. */
export const BEHAVIOURS = new Map<string, (around: Surroundings) => Routine>(
  Object.entries({ patrol, wander, follow, idle: loiter }),
);

export const behaviourOf = (around: Surroundings): Routine =>
  (BEHAVIOURS.get(around.self.thing.behaviour) ?? loiter)(around);

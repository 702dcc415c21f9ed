// A game in progress, kept in the browser: one for each story.

import type { SavedSession } from "@proto/mediator";

import type { Game } from "./game";
import { Keepsake } from "./keepsake";

export interface SavedGame {
  chapter: number;
  session: SavedSession;
  visited: string[];
  /** Of what stands by itself: its name, x, z and heading. */
  poses: [string, number, number, number][];
}

export const savedGameOf = (story: string): Keepsake<SavedGame> => new Keepsake(`save.${story}`);

export async function snapshot(
  { story, level, objects }: Game,
  chapter: number,
): Promise<SavedGame> {
  const standing = objects.all.filter(
    ({ host, elevation, thing }) => !host && elevation === 0 && !thing.fixed,
  );
  return {
    chapter,
    visited: [...level.visited],
    poses: standing.map(({ name, point, heading }) => [name, point.x, point.z, heading]),
    session: await story.save(),
  };
}

/** The world may have been furnished otherwise since, so a pose counts only where it is free. */
export function restore({ level, objects }: Game, { visited, poses }: SavedGame): void {
  for (const name of visited) level.visited.add(name);
  for (const [name, x, z, heading] of poses) {
    const object = objects.get(name);
    if (!object || !level.navigation.isFree({ x, z }) || !level.isAtOrBy({ x, z }, object.location))
      continue;
    Object.assign(object, { point: { x, z }, heading, elevation: 0 });
  }
}

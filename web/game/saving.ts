// What the browser keeps of each story: how far the player has come, and the game that they saved.

import type { SavedSession } from "@proto/mediator";

import { Code, isRefusal } from "../shell/api";
import { toast } from "../shell/states";
import { ExperienceManagement } from "./experience_management";
import type { Game } from "./game";
import { Keepsake } from "./keepsake";

export interface SavedGame {
  chapter: number;
  /** None at a level's start. */
  session?: SavedSession;
  /** Its session on the server, which may be a turn ahead. */
  id?: string;
  visited: string[];
  /** Of what stands by itself: its name, x, z, heading and storey. */
  poses: [string, number, number, number, number?][];
}

export interface Progress {
  /** How many levels have been won. */
  won: number;
  /** An ending has been reached. */
  ended: boolean;
  /** The game in progress. */
  latest?: SavedGame | undefined;
}

function placesIn({ level, objects }: Game): Pick<SavedGame, "visited" | "poses"> {
  const standing = objects.all.filter(
    ({ host, elevation, thing }) => !host && elevation === 0 && !thing.fixed,
  );
  return {
    visited: [...level.visited],
    poses: standing.map(({ name, point, heading }) => [
      name,
      point.x,
      point.z,
      heading,
      point.storey ?? 0,
    ]),
  };
}

export class Saves {
  private readonly byHand: Keepsake<SavedGame>;
  private readonly unasked: Keepsake<Progress>;
  private hasWarned = false;

  constructor(story: string) {
    this.byHand = new Keepsake(`save.${story}`);
    this.unasked = new Keepsake(`progress.${story}`);
  }

  get progress(): Progress {
    return this.unasked.read() ?? { won: 0, ended: false };
  }

  /** The game that the player asked to have saved. Nothing else replaces it. */
  get saved(): SavedGame | undefined {
    return this.byHand.read();
  }

  async save(game: Game, chapter: number): Promise<void> {
    const places = placesIn(game);
    this.byHand.write({ chapter, ...places, session: await game.story.save() });
  }

  /** After each turn. The session's id is kept at once, as the page may close before it is fetched. */
  async keepTurn(game: Game, chapter: number): Promise<void> {
    const { id, version, status } = game.story.session;
    const { latest, won } = this.progress;
    const before = latest?.chapter === chapter ? latest : {};
    this.update({
      won: Math.max(won, status === "GOAL_REACHED" ? chapter + 1 : 0),
      latest: { ...before, chapter, id, ...placesIn(game) },
    });
    const session = await game.story.save().catch(() => undefined);
    if (session && game.story.session.version === version) this.amend(game, { session });
  }

  keepPlaces(game: Game): void {
    this.amend(game, placesIn(game));
  }

  /** `next` is the level that follows, if the story goes on. */
  keepResult(won: number, next?: number): void {
    const before = this.progress;
    this.update({
      won: Math.max(won, before.won),
      ended: before.ended || next === undefined,
      latest: next === undefined ? undefined : { chapter: next, visited: [], poses: [] },
    });
  }

  forget(): void {
    this.byHand.forget();
    this.unasked.forget();
  }

  /** Unless another tab, or another level, has been played since. */
  private amend({ story }: Game, change: Partial<SavedGame>): void {
    const { latest } = this.progress;
    if (latest?.id === story.session.id) this.update({ latest: { ...latest, ...change } });
  }

  private update(change: Partial<Progress>): void {
    try {
      this.unasked.write({ ...this.progress, ...change });
    } catch (error) {
      if (!this.hasWarned) toast(`Your game is not saved: ${(error as Error).message}.`, "error");
      this.hasWarned = true;
    }
  }
}

/** The server's, while it has it, or else the browser's. */
export async function sessionOf({ id, session }: SavedGame): Promise<SavedSession | undefined> {
  try {
    return id ? await ExperienceManagement.save(id) : session;
  } catch (error) {
    if (isRefusal(error, Code.notFound)) return session;
    throw error;
  }
}

/** The world may have been furnished otherwise since, so a pose counts only where it is free. */
export function restore({ level, objects }: Game, { visited, poses }: SavedGame): void {
  for (const name of visited) level.visited.add(name);
  for (const [name, x, z, heading, storey = 0] of poses) {
    const [object, point] = [objects.get(name), { x, z, storey }];
    if (!object || !level.navigation.isFree(point) || !level.isAtOrBy(point, object.location))
      continue;
    Object.assign(object, { point, heading, elevation: 0 });
  }
}

/** In a few words; none if nothing is won. */
export function recordOf({ won, ended }: Progress, levels: number): string {
  if (won >= levels) return "Won";
  return ended ? "Played to an ending" : won > 0 ? `${won} of ${levels} levels won` : "";
}

// Suggestions, from the places and things that the server has facts of.

import { get } from "../shell/api";
import { completePrompt, completeThing, type Vocabulary } from "./completion";

let known: Promise<Vocabulary> | undefined;

/** It is fetched once. A failure is not kept. */
export function vocabulary(): Promise<Vocabulary> {
  known ??= get<Vocabulary>("/v1/places");
  known.catch(() => (known = undefined));
  return known;
}

export const suggestThings = async (typed: string): Promise<string[]> =>
  completeThing(await vocabulary(), typed);

export const suggestPrompts = async (typed: string): Promise<string[]> =>
  completePrompt(await vocabulary(), typed);

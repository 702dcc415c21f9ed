// What an author should hear of before their story is played.

import type { PlanReply, PlanRequest } from "@proto/mediator";

import { buildWorld, type Chapter, chaptersOf, type Playable } from "../game/campaign";
import { formulasIn } from "../game/story/rules";
import { post } from "../shell/api";

/** A search that takes longer gets the benefit of the doubt. */
const SEARCH_SECONDS = 3;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[^\s()]+/g) ?? [];

function misspeltInStaging({ domain, problems, staging }: Playable): string[] {
  const texts = ["and or not =", domain?.text, ...problems.map(({ text }) => text)];
  const known = new Set(wordsIn(texts.join(" ")));
  return formulasIn(staging).flatMap(([field, formula]) =>
    wordsIn(formula)
      .filter((word) => !word.startsWith("?") && !known.has(word))
      .map((word) => `staging: ${field} has "${word}", which is in none of the story's files`),
  );
}

async function reviewLevel(playable: Playable, chapter: Chapter): Promise<string[]> {
  const { story } = chapter;
  const request = { story, time_limit: SEARCH_SECONDS };
  const { result, warnings } = await post<PlanReply, PlanRequest>("/v1/plans", request);
  await buildWorld(playable, chapter).catch((error: Error) => {
    // It may be the player's name, or their place, that is misspelt.
    throw new Error([...warnings.slice(0, 1), error.message].join("\n"));
  });
  if (result !== "NO_PLAN_EXISTS") return [];
  return [`${story.problem_file} cannot be won: no plan reaches its goal`, ...warnings];
}

/** Why it may be impossible to win. It throws what makes it impossible to play. */
export async function review(playable: Playable): Promise<string[]> {
  const faults: string[] = [];
  for (const chapter of chaptersOf(playable))
    faults.push(...(await reviewLevel(playable, chapter)));
  return [...new Set([...faults, ...misspeltInStaging(playable)])];
}

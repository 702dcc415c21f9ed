// A story's files as the levels of one game.

import type { GenerateReply, GenerateRequest } from "@proto/gateway";
import type { Story } from "@proto/mediator";
import type { Campaign, Campaign_Chapter } from "@proto/staging";
import type { ShelvedStory, StoryFile, World, WorldReply, WorldRequest } from "@proto/world";

import { post, type Sparse } from "../shell/api";
import { capitalised } from "../shell/words";
import { originOf, urlOf } from "../studio/address";
import { spaced } from "./story/phrases";
import { checkFormulas } from "./story/rules";

/** One from the shelf, or a user's own, which may name its player. */
export type Playable = ShelvedStory & { player?: string };

export interface Chapter extends Campaign_Chapter {
  story: Sparse<Story>;
}

export const titleOf = (name: string, campaign?: Campaign): string =>
  campaign?.title || capitalised(spaced(name));

export function chaptersOf({ name, domain, problems, staging }: Playable): Chapter[] {
  const title = titleOf(name, staging?.campaign);
  const listed = staging?.campaign?.chapters ?? [];
  const plain = ({ name: problem }: StoryFile): Campaign_Chapter => ({
    problem,
    title: "",
    text: "",
    seed: 0,
  });
  return (listed.length > 0 ? listed : problems.map(plain)).map((chapter, i, all) => {
    const problem = problems.find((file) => file.name === chapter.problem);
    if (!problem) {
      const names = problems.map((file) => file.name).join(", ");
      throw new Error(
        `staging: campaign.chapters[${i}].problem "${chapter.problem}" is not among the story's files; add it, or use one of ${names}`,
      );
    }
    return {
      ...chapter,
      title: chapter.title || (all.length > 1 ? `${title}, part ${i + 1}` : title),
      story: {
        domain: domain?.text,
        domain_file: domain?.name,
        problem: problem.text,
        problem_file: problem.name,
      },
    };
  });
}

export interface Built {
  world: World;
  /** The hash of its building.glb. */
  building: string;
}

const seedOf = ({ seed }: Chapter): number => seed || 1;

/** The address at which the studio has a level's world. */
export async function studioUrl({ staging, player }: Playable, chapter: Chapter): Promise<string> {
  const scene = { story: { ...chapter.story, staging, player }, seed: seedOf(chapter) };
  const { files } = await post<GenerateReply, GenerateRequest>("/v1/generate", { scene });
  return urlOf({ origin: originOf({ scene: files?.scene }) });
}

/** It throws what an author must mend. */
export async function buildWorld({ staging, player }: Playable, chapter: Chapter): Promise<Built> {
  const { story } = chapter;
  const request = { ...story, staging, player, seed: seedOf(chapter), building: true };
  const { world, files } = await post<WorldReply, WorldRequest>("/v1/worlds", request);
  if (!world?.player) {
    throw new Error(
      `${story.problem_file} names no player; add a fact such as (player ann), or give the player's name`,
    );
  }
  if (!world.characters.some(({ name, location }) => name === world.player && location)) {
    throw new Error(
      `${story.problem_file}: the player ${world.player} is nowhere; add a fact such as (at ${world.player} hall), or name your own predicate for it in a staging file`,
    );
  }
  checkFormulas(world.staging);
  return { world, building: files[0]?.hash ?? "" };
}

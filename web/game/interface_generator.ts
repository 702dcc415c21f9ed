// The paper's interface generator: formulas over the state say which panels the screen has, and pick
// its camera from a library.

import type { Campaign_Passage, InterfaceRule } from "@proto/staging";

import { type CameraName, CAMERAS } from "./interface/cameras";
import type { Phrases } from "./story/phrases";
import type { StoryState } from "./story/story_state";

export const PANELS = ["inventory", "map"] as const;
export const CAMERA_NAMES = Object.keys(CAMERAS) as CameraName[];

export interface Layout {
  panels: (typeof PANELS)[number][];
  camera: CameraName;
}

export function generateInterface(rules: InterfaceRule[], state: StoryState): Layout {
  const holding = rules.filter(({ when }) => state.match(when));
  const cameras = holding.flatMap(({ camera }) => CAMERA_NAMES.filter((name) => name === camera));
  return {
    panels: PANELS.filter((name) => holding.some(({ panel }) => panel === name)),
    camera: cameras[0] ?? "rooms",
  };
}

/** The first whose formula holds, with its variables filled in. */
export function firstPassage(
  passages: Campaign_Passage[],
  state: StoryState,
  phrases: Phrases,
): Campaign_Passage | undefined {
  for (const passage of passages) {
    const { when, title, text } = passage;
    const binding = state.match(when);
    if (binding)
      return { ...passage, title: phrases.fill(title, binding), text: phrases.fill(text, binding) };
  }
  return undefined;
}

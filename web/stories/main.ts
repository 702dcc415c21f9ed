// /stories/ is the shelf, ?story=NAME plays one of it, and ?own the user's own.

import type { ShelvedStory } from "@proto/world";

import { Playthrough } from "../game/playthrough";
import { get } from "../shell/api";
import { fill, h, main } from "../shell/dom";
import { errorState, loadingState } from "../shell/states";
import { OWN_KEY, ownStory } from "./own_story";
import { showShelf } from "./shelf";

async function play(name: string | null): Promise<void> {
  const page = main();
  page.className = "game";
  fill(page, loadingState("Building the world…"));
  try {
    const story =
      name === null
        ? ownStory.read()
        : await get<ShelvedStory>(`/v1/stories/${encodeURIComponent(name)}`);
    if (!story) throw new Error("this browser keeps no story of yours; load one from the shelf");
    await Playthrough.open(page, story, name ?? OWN_KEY);
  } catch (error) {
    const state = errorState(error, () => play(name));
    state.append(h("a", { href: location.pathname }, "All stories"));
    fill(page, state);
  }
}

const query = new URLSearchParams(location.search);
void (query.get("story") || query.has("own")
  ? play(query.get("story") || null)
  : showShelf(main()));

// /stories/ is the shelf, ?story=NAME plays one of it, and ?own=ID one of the user's own.

import type { ShelvedStory } from "@proto/world";

import { Playthrough } from "../game/playthrough";
import { get } from "../shell/api";
import { fill, h, main } from "../shell/dom";
import { errorState, loadingState } from "../shell/states";
import { OwnStory } from "./own_story";
import { showShelf } from "./shelf";

async function play(which: string | OwnStory): Promise<void> {
  const page = main();
  page.className = "game";
  fill(page, loadingState("Building the world…"));
  try {
    const story =
      typeof which === "string"
        ? await get<ShelvedStory>(`/v1/stories/${encodeURIComponent(which)}`)
        : which.read();
    if (!story) throw new Error("this browser does not keep that story; load it from the shelf");
    await Playthrough.open(page, story, typeof which === "string" ? which : which.savesKey);
  } catch (error) {
    const state = errorState(error, () => play(which));
    state.append(h("a", { href: location.pathname }, "All stories"));
    fill(page, state);
  }
}

const query = new URLSearchParams(location.search);
void (query.get("story") || query.has("own")
  ? play(query.get("story") || new OwnStory(query.get("own") ?? ""))
  : showShelf(main()));

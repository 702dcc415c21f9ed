import type { Campaign } from "@proto/staging";
import type { ListStoriesReply } from "@proto/world";

import { cover } from "../game/art/portraits";
import { titleOf } from "../game/campaign";
import { savedGameOf } from "../game/saving";
import { get } from "../shell/api";
import { fill, h } from "../shell/dom";
import { describe, errorState, loadingState } from "../shell/states";
import { OWN_KEY, ownStory, ownStoryForm } from "./own_story";

interface Book {
  name: string;
  campaign: Campaign | undefined;
  problems: number;
  fault?: string;
}

function card({ name, campaign, problems, fault }: Book, href: string, key: string): HTMLElement {
  const levels = campaign?.chapters.length || problems;
  return h(
    "a",
    { class: "book", href, style: campaign?.colour ? { "--story": campaign.colour } : {} },
    cover(campaign?.cover.length ? campaign.cover : ["person", "hero", "book"], 320),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, titleOf(name, campaign)),
      h("p", { class: fault ? "bad" : "muted" }, fault ? describe(fault) : campaign?.tagline),
      h(
        "div",
        { class: "row" },
        h("span", { class: "button" }, savedGameOf(key).read() ? "Continue" : "Play"),
        levels > 1 && h("span", { class: "badge" }, `${levels} levels`),
        key === OWN_KEY && h("span", { class: "badge info" }, "Yours"),
      ),
    ),
  );
}

async function stock(shelf: HTMLElement): Promise<void> {
  fill(shelf, loadingState("Reading the shelf…"));
  try {
    const { stories } = await get<ListStoriesReply>("/v1/stories");
    const own = ownStory.read();
    fill(
      shelf,
      stories.map((story) => card(story, `?story=${encodeURIComponent(story.name)}`, story.name)),
      own &&
        card(
          { name: own.name, campaign: own.staging?.campaign, problems: own.problems.length },
          "?own",
          OWN_KEY,
        ),
    );
  } catch (error) {
    fill(
      shelf,
      errorState(error, () => stock(shelf)),
    );
  }
}

export function showShelf(page: HTMLElement): Promise<void> {
  const shelf = h("div", { class: "shelf" });
  page.className = "page stack stories";
  fill(
    page,
    h("h1", {}, "Stories"),
    h(
      "p",
      { class: "muted" },
      "Each is a PDDL domain and problem. Its world is built and furnished as you open it, and its characters plan anew when you surprise them.",
    ),
    shelf,
    ownStoryForm(),
  );
  return stock(shelf);
}

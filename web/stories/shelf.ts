import type { Campaign } from "@proto/staging";
import type { ListStoriesReply } from "@proto/world";

import { cover } from "../game/art/portraits";
import { titleOf } from "../game/campaign";
import { recordOf, Saves } from "../game/saving";
import { get } from "../shell/api";
import { fill, h } from "../shell/dom";
import { describe, errorState, loadingState } from "../shell/states";
import { OwnStory, ownStoryForm } from "./own_story";

interface Book {
  name: string;
  campaign: Campaign | undefined;
  problems: number;
  fault?: string;
  /** The files of a user's own. */
  files?: string;
}

function card(
  { name, campaign, problems, fault, files }: Book,
  href: string,
  key: string,
): HTMLElement {
  const levels = campaign?.chapters.length || problems;
  const { saved, progress } = new Saves(key);
  const record = recordOf(progress, levels);
  return h(
    "a",
    { class: "book", href, style: campaign?.colour ? { "--story": campaign.colour } : {} },
    cover(campaign?.cover.length ? campaign.cover : ["person", "hero", "book"], 320),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, titleOf(name, campaign)),
      h(
        "p",
        { class: fault ? "bad" : "muted" },
        fault ? describe(fault) : (files ?? campaign?.tagline),
      ),
      h(
        "div",
        { class: "row" },
        h("span", { class: "button" }, (progress.latest ?? saved) ? "Continue" : "Play"),
        record
          ? h("span", { class: "badge accent" }, record)
          : levels > 1 && h("span", { class: "badge" }, `${levels} levels`),
        files && h("span", { class: "badge info" }, "Yours"),
      ),
    ),
  );
}

function ownCard(own: OwnStory): HTMLElement | undefined {
  const story = own.read();
  if (!story) return undefined;
  const { name, staging, domain, problems } = story;
  const files = (story.written ? [story.written] : [domain, ...problems])
    .map((file) => file?.name)
    .join(", ");
  const book = { name, campaign: staging?.campaign, problems: problems.length, files };
  const title = titleOf(name, book.campaign);
  const remove = (): void => {
    if (!confirm(`Remove ${title} (${files}) and its saved games from this browser?`)) return;
    own.remove();
    element.remove();
  };
  const element = h(
    "div",
    { class: "own-book" },
    card(book, own.href, own.savesKey),
    h("button", { "aria-label": `Remove ${title}`, onclick: remove }, "Remove"),
  );
  return element;
}

async function stock(shelf: HTMLElement): Promise<void> {
  fill(shelf, loadingState("Reading the shelf…"));
  try {
    const { stories } = await get<ListStoriesReply>("/v1/stories");
    fill(
      shelf,
      stories.map((story) => card(story, `?story=${encodeURIComponent(story.name)}`, story.name)),
      OwnStory.all().map(ownCard),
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
      "Each is written in sentences or in PDDL. Its world is built and furnished as you open it, and its characters plan anew when you surprise them. ",
      h("a", { href: "/write/" }, "Write your own"),
      ".",
    ),
    shelf,
    ownStoryForm(),
  );
  return stock(shelf);
}

// A user's own domain and problems, checked and then kept in their browser.

import type { Staging } from "@proto/staging";
import type { StoryFile } from "@proto/world";

import { buildWorld, chaptersOf, type Playable } from "../game/campaign";
import { Keepsake } from "../game/keepsake";
import { savedGameOf } from "../game/saving";
import { post } from "../shell/api";
import { fill, h } from "../shell/dom";
import { readText } from "./text_file";

const MOST_PROBLEMS = 20;

/** Of its saved game. No story on the shelf has a name that starts with a dot. */
export const OWN_KEY = ".own";
export const ownStory = new Keepsake<Playable>("own");

const filesOf = (input: HTMLInputElement): Promise<StoryFile[]> =>
  Promise.all([...(input.files ?? [])].map(readText));

export function ownStoryForm(): HTMLElement {
  const domainInput = h("input", { type: "file", required: true });
  const problemInput = h("input", { type: "file", required: true, multiple: true });
  const stagingInput = h("input", { type: "file" });
  const playerInput = h("input", { placeholder: "The X of (player X)", maxlength: 500 });
  const button = h("button", { class: "primary" }, "Build and play");
  const report = h("div", { class: "row grow" });

  async function read(): Promise<Playable> {
    if ((problemInput.files?.length ?? 0) > MOST_PROBLEMS)
      throw new Error(`Choose at most ${MOST_PROBLEMS} problems.`);
    const [[domain], problems, [staging]] = await Promise.all([
      filesOf(domainInput),
      filesOf(problemInput),
      filesOf(stagingInput),
    ]);
    return {
      name:
        /\(\s*domain\s+([^\s()]+)/i
          .exec(domain?.text.replace(/;.*/g, "") ?? "")?.[1]
          ?.toLowerCase() ?? "your story",
      domain,
      problems: problems.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
      staging: staging && (await post<Staging>("/v1/stagings/read", staging)),
      player: playerInput.value.trim(),
    };
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    button.disabled = true;
    fill(report, h("span", { class: "spinner" }), "Building the world…");
    try {
      const story = await read();
      for (const chapter of chaptersOf(story)) await buildWorld(story, chapter);
      ownStory.write(story);
      savedGameOf(OWN_KEY).forget();
      fill(report);
      location.assign("?own");
    } catch (error) {
      // It often starts with a file's name, so it keeps its letter case.
      fill(report, h("p", { class: "bad", role: "alert" }, (error as Error).message));
    }
    button.disabled = false;
  }

  return h(
    "form",
    { class: "card stack", onsubmit: submit },
    h("h2", {}, "Play your own"),
    h(
      "p",
      { class: "muted" },
      "Any story with locations and a player will do. Several problems become its levels, and a staging file says how things look and behave.",
    ),
    h(
      "div",
      { class: "cards" },
      h("label", { class: "field" }, "Domain", domainInput),
      h("label", { class: "field" }, "Problem", problemInput),
      h("label", { class: "field" }, "Staging (optional)", stagingInput),
      h("label", { class: "field" }, "Player (optional)", playerInput),
    ),
    h("div", { class: "row" }, button, report),
  );
}

// A user's own domain and problems, checked and then kept in their browser.

import type { Staging } from "@proto/staging";
import type { StoryFile } from "@proto/world";

import type { Playable } from "../game/campaign";
import { Keepsake } from "../game/keepsake";
import { Saves } from "../game/saving";
import { post } from "../shell/api";
import { field } from "../shell/controls";
import { type Child, fill, h } from "../shell/dom";
import { review } from "./review";
import { readText } from "./text_file";

const MOST_PROBLEMS = 20;
const MOST_FAULTS = 8;

/** The first has no id, and the others a number. */
export class OwnStory extends Keepsake<Playable> {
  /** Of its saved games. No story on the shelf has a name that starts with a dot. */
  readonly savesKey: string;
  readonly href: string;

  constructor(readonly id: string) {
    super(`own${id}`);
    this.savesKey = `.own${id}`;
    this.href = id ? `?own=${id}` : "?own";
  }

  /** Oldest first. */
  static all(): OwnStory[] {
    return Keepsake.after("own")
      .sort((a, b) => Number(a) - Number(b))
      .map((id) => new OwnStory(id));
  }

  /** Beside the others, unless these very files are there already. */
  static keep(story: Playable): OwnStory {
    const all = OwnStory.all();
    const text = JSON.stringify(story);
    const last = all.at(-1);
    const place =
      all.find((own) => JSON.stringify(own.read()) === text) ??
      new OwnStory(last ? String((Number(last.id) || 1) + 1) : "");
    place.write(story);
    return place;
  }

  remove(): void {
    this.forget();
    new Saves(this.savesKey).forget();
  }
}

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
      written: undefined,
      player: playerInput.value.trim(),
    };
  }

  function refuse(error: unknown, ...more: Child[]): void {
    // It often starts with a file's name, so it keeps its letter case.
    fill(report, h("p", { class: "bad", role: "alert" }, (error as Error).message), more);
    report.scrollIntoView({ block: "nearest" });
  }

  function open(story: Playable): void {
    try {
      const { href } = OwnStory.keep(story);
      fill(report);
      location.assign(href);
    } catch (error) {
      refuse(error);
    }
  }

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    button.disabled = true;
    fill(report, h("span", { class: "spinner" }), "Building the world…");
    try {
      const story = await read();
      const faults = await review(story);
      const anyway = h("button", { type: "button", onclick: () => open(story) }, "Play anyway");
      if (faults.length === 0) open(story);
      else refuse(new Error(faults.slice(0, MOST_FAULTS).join("\n")), anyway);
    } catch (error) {
      refuse(error);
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
      "Any PDDL story with locations and a player will do. Several problems become its levels, and a staging file says how things look and behave.",
    ),
    h(
      "div",
      { class: "cards" },
      field("Domain", domainInput),
      field("Problem", problemInput),
      field("Staging (optional)", stagingInput),
      field("Player (optional)", playerInput),
    ),
    h("div", { class: "row" }, button, report),
  );
}

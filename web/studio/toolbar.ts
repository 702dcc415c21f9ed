// The workspace's controls outside the panel.

import type { Scene } from "@proto/scene";

import {
  type Focus,
  isSite,
  type Level,
  levelsOf,
  nameOfLevel,
  placesOf,
  storeysOf,
} from "../room/spaces";
import { iconButton, REPEATS } from "../shell/controls";
import { fill, h } from "../shell/dom";
import { icon } from "../shell/icons";
import { toast } from "../shell/states";
import { capitalised } from "../shell/words";
import {
  isAskedFor,
  isOfAFile,
  isSheet,
  LAST_SEED,
  type Origin,
  originOf,
  readLevel,
  type View,
  VIEWS,
} from "./address";
import { openKeys } from "./dialogs/keys";
import type { Draft } from "./draft";
import { promptForm } from "./prompt_form";

/** What the toolbar and the keys can do. */
export interface Commands {
  readonly origin: Origin;
  furnish(origin: Origin): void;
  goToSeed(seed: number | ((now: number) => number)): void;
  setView(view: View): void;
  pickSpace(id: string | undefined): void;
  pickLevel(level: Level): void;
  stepLevel(by: -1 | 1): void;
  rearrange(): void;
  undo(): void;
  redo(): void;
  download(): void;
}

async function copyAddress(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    toast("Copied. The link makes this room again, with its edits.");
  } catch {
    toast("Copy the address from the browser: it makes this room again, with its edits.");
  }
}

export function toolbar(commands: Commands) {
  const prompt = promptForm("prompt", (text) =>
    commands.furnish(originOf({ prompt: text, plan: commands.origin.plan })),
  );
  const seed: HTMLInputElement = h("input", {
    type: "number",
    min: 0,
    max: LAST_SEED,
    required: true,
    onchange: () => seed.reportValidity() && commands.goToSeed(seed.valueAsNumber),
  });
  const step = (by: number) => ({
    ...REPEATS,
    onclick: () => commands.goToSeed((now) => now + by),
  });
  const seeds = h(
    "fieldset",
    { class: "seeds" },
    iconButton("left", "Previous seed", step(-1)),
    h("label", {}, h("span", { class: "muted" }, "Seed"), seed),
    iconButton("right", "Next seed", step(1)),
  );
  const spaces: HTMLSelectElement = h("select", {
    class: "spaces",
    "aria-label": "Space",
    hidden: true,
    onchange: () => commands.pickSpace(spaces.value || undefined),
  });
  const level: HTMLSelectElement = h("select", {
    "aria-label": "Storey",
    onchange: () => commands.pickLevel(readLevel(level.value) ?? 0),
  });
  const down = iconButton("down", "Go down", { ...REPEATS, onclick: () => commands.stepLevel(-1) });
  const up = iconButton("up", "Go up", { ...REPEATS, onclick: () => commands.stepLevel(1) });
  const storeys = h("div", { class: "row storeys", hidden: true }, down, level, up);
  let listed: Scene | undefined;
  const link = iconButton("link", "Copy link", { onclick: copyAddress });
  const download = h(
    "button",
    { onclick: () => commands.download() },
    icon("download"),
    "Download",
  );
  const keys = iconButton("keys", "Keys", { class: "square keys", onclick: openKeys });

  const views = VIEWS.map((view) =>
    h("button", { onclick: () => commands.setView(view) }, icon(view), capitalised(view)),
  );
  const undo = iconButton("undo", "Undo", { ...REPEATS, onclick: () => commands.undo() });
  const redo = iconButton("redo", "Redo", { ...REPEATS, onclick: () => commands.redo() });
  const rearrange = h(
    "button",
    {
      class: "rearrange",
      onclick: () => commands.rearrange(),
    },
    icon("rearrange"),
    "Rearrange",
  );

  return {
    top: h(
      "div",
      { class: "toolbar" },
      prompt.element,
      seeds,
      spaces,
      h("div", { class: "row exits" }, keys, link, download),
    ),
    views: h("div", { class: "segmented views", role: "group", "aria-label": "View" }, views),
    edits: h("div", { class: "row edits" }, undo, redo, rearrange),
    storeys,
    prompt: prompt.input,

    showOrigin(origin: Origin): void {
      prompt.input.value = prompt.input.defaultValue = origin.prompt;
      prompt.input.setCustomValidity("");
      seed.value = seed.defaultValue = String(origin.seed);
    },

    /** A site has a choice of its spaces and storeys, and no restarts. */
    showFocus(origin: Origin, scene: Scene, { space: picked, level: shown }: Focus): void {
      const ofSite = isSite(scene);
      const levels = levelsOf(scene);
      if (scene !== listed) {
        const optionsOn = (storey: number) =>
          placesOf(scene).flatMap(({ id, storey: its }) =>
            its === storey ? h("option", { value: id }, id) : [],
          );
        const groups = storeysOf(scene).map((storey, _, all) =>
          all.length > 1
            ? h("optgroup", { label: nameOfLevel(storey) }, optionsOn(storey))
            : optionsOn(storey),
        );
        fill(spaces, h("option", { value: "" }, "All spaces"), groups);
        fill(
          level,
          levels
            .toReversed()
            .map((each) => h("option", { value: String(each) }, nameOfLevel(each))),
        );
      }
      listed = scene;
      spaces.value = picked ?? "";
      spaces.hidden = !ofSite;
      level.value = String(shown);
      storeys.hidden = levels.length < 2;
      down.ariaDisabled = String(shown === levels[0]);
      up.ariaDisabled = String(shown === levels.at(-1));
      seeds.hidden = ofSite && !isAskedFor(origin);
      views.forEach((button, i) => {
        button.hidden = VIEWS[i] === "seeds" ? seeds.hidden : VIEWS[i] === "restarts" && ofSite;
      });
      rearrange.disabled = ofSite && picked === undefined;
      rearrange.title = rearrange.disabled
        ? "Pick a space to rearrange"
        : `Place anew all that is not pinned${ofSite ? ` in ${picked}` : ""}`;
    },

    /** `canDraw` is whether the browser has WebGL. */
    update(
      origin: Origin,
      draft: Draft | undefined,
      view: View,
      canDraw: boolean,
      undoGoesBack: boolean,
    ): void {
      seeds.disabled = !isAskedFor(origin);
      link.disabled = isOfAFile(origin);
      download.disabled = rearrange.disabled = !draft;
      // A button that is disabled would lose the focus.
      undo.ariaDisabled = String(!draft?.canUndo && !undoGoesBack);
      redo.ariaDisabled = String(!draft?.canRedo);
      views.forEach((button, i) => {
        const name = VIEWS[i];
        button.ariaPressed = String(name === view);
        button.disabled = name === "walk" ? !canDraw : isSheet(name) && !isAskedFor(origin);
      });
    },
  };
}

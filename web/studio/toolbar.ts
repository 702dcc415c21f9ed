// The workspace's controls outside the panel.

import type { Scene } from "@proto/scene";

import { isSite, placesOf } from "../room/spaces";
import { iconButton, REPEATS } from "../shell/controls";
import { fill, h } from "../shell/dom";
import { icon } from "../shell/icons";
import { toast } from "../shell/states";
import { capitalised } from "../shell/words";
import { isOfAFile, isSheet, LAST_SEED, type Origin, originOf, type View, VIEWS } from "./address";
import { openKeys } from "./dialogs/keys";
import type { Draft } from "./draft";
import { promptForm } from "./prompt_form";

/** What the toolbar and the keys can do. */
export interface Commands {
  furnish(origin: Origin): void;
  goToSeed(seed: number | ((now: number) => number)): void;
  setView(view: View): void;
  pickSpace(id: string | undefined): void;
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
  const prompt = promptForm("prompt", (text) => commands.furnish(originOf({ prompt: text })));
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
    prompt: prompt.input,

    showOrigin(origin: Origin): void {
      prompt.input.value = prompt.input.defaultValue = origin.prompt;
      seed.value = seed.defaultValue = String(origin.seed);
    },

    /** A site has a choice of its spaces, in place of what only a prompt's room can have. */
    showSpaces(scene: Scene, picked: string | undefined): void {
      const ofSite = isSite(scene);
      if (scene !== listed) {
        const options = placesOf(scene).map(({ id }) => h("option", { value: id }, id));
        fill(spaces, h("option", { value: "" }, "All spaces"), options);
      }
      listed = scene;
      spaces.value = picked ?? "";
      spaces.hidden = !ofSite;
      for (const control of [seeds, ...views.filter((_, i) => isSheet(VIEWS[i]))])
        control.hidden = ofSite;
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
      seeds.disabled = !origin.prompt;
      link.disabled = isOfAFile(origin);
      download.disabled = rearrange.disabled = !draft;
      // A button that is disabled would lose the focus.
      undo.ariaDisabled = String(!draft?.canUndo && !undoGoesBack);
      redo.ariaDisabled = String(!draft?.canRedo);
      views.forEach((button, i) => {
        const name = VIEWS[i];
        button.ariaPressed = String(name === view);
        button.disabled = name === "walk" ? !canDraw : isSheet(name) && !origin.prompt;
      });
    },
  };
}

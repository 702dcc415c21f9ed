// Choosing another model for a thing.

import type { SearchModelsReply } from "@proto/assets";
import type { Placement } from "@proto/layout";
import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";

import { get } from "../../shell/api";
import { check, form, openDialog } from "../../shell/controls";
import { fill, h } from "../../shell/dom";
import { emptyState, errorState, loadingState } from "../../shell/states";
import { capitalised, metres } from "../../shell/words";
import { creditLine } from "../panels/parts";
import type { Stage } from "../stage/stage";
import type { Workbench } from "../workbench";

const MOST_MODELS = "16";

export function openModels(scene: Scene, thing: Placement, stage: Stage, bench: Workbench): void {
  const { id, category } = thing;
  const present = scene.models.find(({ hash }) => hash === thing.model);
  const kin = scene.placements.filter((other) => other.category === category).length;
  const words = h("input", {
    class: "grow",
    "aria-label": "Search",
    value: category,
    required: true,
  });
  const all = h("input", { type: "checkbox" });
  const sameSize = h("input", { type: "checkbox" });
  const results = h("div", { class: "results" });
  let searching = new AbortController();

  const choose = ({ source }: Model): void => {
    dialog.close();
    const size = sameSize.checked ? thing.size : undefined;
    bench.edit({ swap_model: { id, source, size, whole_category: all.checked } });
  };
  const tile = (model: Model, picture: HTMLElement): HTMLElement => {
    const { width, depth, height } = model.size ?? {};
    return h(
      "button",
      {
        class: "tile",
        title: model.credit && creditLine(model.credit),
        "aria-current": model.source === present?.source,
        onclick: () => choose(model),
      },
      picture,
      h(
        "span",
        { class: "caption" },
        capitalised(model.name),
        h("small", {}, `${[width, depth, height].map((side) => metres(side)).join(" × ")} m`),
        h("small", {}, model.credit?.licence),
      ),
    );
  };
  const search = async (): Promise<void> => {
    searching.abort();
    const { signal } = (searching = new AbortController());
    fill(results, loadingState("Searching the libraries…"));
    try {
      const query = new URLSearchParams({ words: words.value, limit: MOST_MODELS }).toString();
      const { assets } = await get<SearchModelsReply>(`/v1/models?${query}`, signal);
      const found = assets
        .filter((model) => !model.placeholder)
        .map((model) => ({ model, picture: h("span", { class: stage.canDraw && "picture" }) }));
      const tiles = found.map(({ model, picture }) => tile(model, picture));
      fill(
        results,
        tiles.length > 0
          ? h("div", { class: "models" }, tiles)
          : emptyState("No model matches", "Try a plainer word, or the name of a like thing."),
      );
      for (const { model, picture } of found) fill(picture, await stage.portraitOf(model, signal));
    } catch (error) {
      if (!signal.aborted) fill(results, errorState(error, search));
    }
  };

  const dialog = openDialog(
    `Another model for the ${category}`,
    "large",
    form({ class: "row" }, search, words, h("button", {}, "Search")),
    h(
      "div",
      { class: "row options" },
      kin > 1 && check(all, `Change all ${kin}`),
      check(sameSize, "Keep the present size"),
    ),
    results,
  );
  dialog.addEventListener("close", () => searching.abort());
  words.focus();
  void search();
}

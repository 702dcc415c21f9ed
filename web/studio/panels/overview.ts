// The panel while nothing is selected.

import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";
import type { Rectangle } from "@proto/space";

import { findSpace, isOpen, isSite, titleOf } from "../../room/spaces";
import { form, iconButton } from "../../shell/controls";
import { type Child, h } from "../../shell/dom";
import { icon } from "../../shell/icons";
import { describe } from "../../shell/states";
import { withSuggestions } from "../../shell/suggestions";
import { capitalised, counted, metres } from "../../shell/words";
import { suggestThings } from "../vocabulary";
import type { Workbench } from "../workbench";
import { direction } from "./direction";
import { creditLine, folded, heading, numbersForm, section } from "./parts";
import { relationList } from "./relations";
import { castList, neighbours, spaceList } from "./site";

export const kindButtonId = (category: string): string => `kind-${encodeURIComponent(category)}`;

function sizeForm({ room }: Scene, bench: Workbench): HTMLElement {
  return numbersForm(
    "Resize",
    {
      Width: { value: metres(room?.width), min: 1, max: 100 },
      Depth: { value: metres(room?.depth), min: 1, max: 100 },
      Height: { value: metres(room?.height), min: 1, max: 30 },
    },
    ([width, depth, height]) => {
      // A ceiling that is as it was is not held to an edit's least height.
      bench.edit({
        resize: { width, depth, height: height === room?.height ? undefined : height },
      });
    },
  );
}

function groundForm(bounds: Rectangle | undefined, bench: Workbench): HTMLElement {
  const side = (length?: number) => ({ value: metres(length), min: 8, max: 500 });
  return numbersForm(
    "Resize",
    { Width: side(bounds?.width), Depth: side(bounds?.depth) },
    ([width, depth]) => bench.edit({ resize: { width, depth } }),
  );
}

function addForm(space: string | undefined, bench: Workbench): HTMLElement {
  const input = h("input", {
    id: "new-thing",
    "aria-label": "A thing to add",
    placeholder: "piano, crate, floor lamp…",
    required: true,
  });
  let isAdding = false;
  const add = (): void => {
    if (isAdding) return;
    isAdding = true;
    bench.edit({ add: { category: input.value }, space }, () => (isAdding = false));
  };
  return form(
    { class: "row" },
    add,
    withSuggestions(input, suggestThings),
    h("button", {}, icon("add"), "Add"),
  );
}

/** A button for each kind of thing, the bulkiest first. */
function kinds({ placements, pinned }: Scene, bench: Workbench): HTMLElement {
  const bulk = ({ size }: Placement): number => (size ? size.width * size.height * size.depth : 0);
  const byKind = new Map<string, string[]>();
  for (const { category, id } of [...placements].sort((a, b) => bulk(b) - bulk(a))) {
    byKind.set(category, [...(byKind.get(category) ?? []), id]);
  }
  const buttons = [...byKind].map(([category, ids]) => {
    const pin = ids.find((id) => pinned.includes(id));
    const onclick = (): void => bench.select(pin ?? ids[0], "focus");
    return h(
      "button",
      { id: kindButtonId(category), class: "chip", onclick },
      pin !== undefined && icon("pin"),
      category,
      ids.length > 1 && h("span", { class: "muted" }, ` ${ids.length}`),
    );
  });
  return h("div", { class: "kinds" }, buttons);
}

function leftOut(scene: Scene, bench: Workbench): Child {
  const items = scene.unplaced.map(({ id, category, reason, space, prop }) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: "grow" },
        category,
        isSite(scene) && ` in ${space}`,
        h("small", {}, describe(reason)),
      ),
      !prop &&
        iconButton("remove", `Forget ${id}`, {
          class: "square quiet",
          onclick: () => bench.edit({ remove: id }),
        }),
    ),
  );
  return (
    items.length > 0 &&
    folded(
      "left-out",
      `${counted(items.length, "thing")} left out`,
      h(
        "p",
        { class: "muted small" },
        `Rearranging ${isSite(scene) ? "a space" : "or resizing"} tries them again.`,
      ),
      h("ul", { class: "lines" }, items),
    )
  );
}

function credits({ models, credits: knowledge }: Scene): HTMLElement {
  const lines = models.flatMap(({ credit }) => (credit ? creditLine(credit) : []));
  const items = [...new Set([...lines.sort(), ...knowledge])].map((line) => h("li", {}, line));
  return folded("credits", "Credits", h("ul", { class: "credits muted small" }, items));
}

function invitation({ place, crowd }: Scene): Child {
  if (!place?.name || !crowd) return undefined;
  const href = `/heartesp/?${new URLSearchParams({ place: place.name }).toString()}`;
  return section(
    "Teach the placer",
    h(
      "p",
      { class: "muted" },
      `Players have vouched for ${crowd.backed} of this room’s ${crowd.pairs} pairs of things. `,
      h("a", { href }, "Play HeartESP"),
    ),
  );
}

/** `scene` is the part of it that is in the picked space, if there is one. */
export function overview(scene: Scene, picked: string | undefined, bench: Workbench): Child {
  const { placements, kept, dropped, pinned, notes } = scene;
  const space = findSpace(scene, picked);
  const details = space?.details;
  const figures = [
    details && `${metres(space.bounds.width)} × ${metres(space.bounds.depth)} m`,
    !space && counted(scene.spaces.length, "space"),
    counted(placements.length, "thing"),
    kept.length + dropped.length > 0 &&
      `${kept.length} of ${counted(kept.length + dropped.length, "relation")} kept`,
    pinned.length > 0 && `${pinned.length} pinned`,
  ];
  const back = {
    id: "all-spaces",
    class: "square quiet",
    onclick: () => bench.pickSpace(undefined),
  };
  return [
    h(
      "header",
      {},
      h(
        "div",
        { class: "row title" },
        heading(capitalised(details ? space.id : titleOf(scene))),
        details && iconButton("close", "Back to all spaces", back),
      ),
      h("p", { class: "muted small" }, figures.filter(Boolean).join(" · ")),
      details?.prompt &&
        details.prompt !== space?.id &&
        h("p", { class: "muted small" }, `Furnished as “${details.prompt}”`),
      details &&
        (!details.open || details.prompt !== "") &&
        h(
          "div",
          { class: "actions" },
          h(
            "button",
            {
              id: "reseed",
              title: details.open
                ? "Its size and what is pinned stay"
                : "Its walls, what is pinned and all other rooms stay",
              onclick: () => bench.reseed(),
            },
            icon("seeds"),
            details.open ? "Lay out anew" : "Furnish anew",
          ),
        ),
      !details && notes.map((note) => h("p", { class: "note small" }, describe(note))),
    ),
    !isSite(scene) && section("Size in metres", sizeForm(scene, bench)),
    isOpen(space) && section("Size in metres", groundForm(space?.bounds, bench)),
    space && section("Things", addForm(picked, bench), kinds(scene, bench)),
    !details && direction(scene, bench),
    !space && spaceList(scene, bench),
    castList(scene, picked, bench),
    neighbours(scene, picked, bench),
    h(
      "section",
      {},
      leftOut(scene, bench),
      dropped.length > 0 &&
        folded(
          "dropped",
          `${counted(dropped.length, "relation")} dropped`,
          relationList(scene, bench),
        ),
      credits(scene),
    ),
    invitation(scene),
  ];
}

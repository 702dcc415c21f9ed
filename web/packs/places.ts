// Which places a pack can furnish, and what each lacks.

import type { PlaceCover } from "@proto/packs";

import { type Child, fill, h } from "../shell/dom";
import { capitalised, counted, percent } from "../shell/words";

const SHOWN = 12;

function placeCard(cover: PlaceCover, isAdded: boolean): HTMLElement {
  const { place, share, furnishes, lacks, stood_in_for } = cover;
  const address = `/?${new URLSearchParams({ prompt: place, missing: "omit" }).toString()}`;
  const list = (lead: string, things: string[]): Child =>
    things.length > 0 && h("p", { class: "small muted" }, `${lead} ${things.join(", ")}.`);
  return h(
    "div",
    { class: "card", role: "group", "aria-label": place },
    h(
      "div",
      { class: "row" },
      h(isAdded ? "a" : "strong", { class: "grow", href: isAdded && address }, capitalised(place)),
      h("span", { class: furnishes ? "badge good" : "badge" }, percent(share)),
    ),
    list("Lacks", lacks),
    list("Near things stand in for", stood_in_for),
  );
}

export function placesSection(places: PlaceCover[], isAdded: boolean): HTMLElement {
  const cards = h("div", { class: "cards" });
  const search = h("input", { type: "search", placeholder: "Find a place", "aria-label": "Place" });
  const show = (): void => {
    const found = places.filter(({ place }) => place.includes(search.value.trim().toLowerCase()));
    fill(
      cards,
      found.slice(0, SHOWN).map((cover) => placeCard(cover, isAdded)),
      found.length === 0 && h("p", { class: "muted" }, "No place has that name."),
    );
  };
  search.addEventListener("input", show);
  show();
  const furnished = places.filter(({ furnishes }) => furnishes).length;
  return h(
    "section",
    { class: "stack places" },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, `It can furnish ${counted(furnished, "place")}`),
      search,
    ),
    cards,
  );
}

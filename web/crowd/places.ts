import type { CrowdCoverage, CrowdPlace } from "@proto/crowd";

import { get } from "../shell/api";
import { type Child, h } from "../shell/dom";
import { emptyState } from "../shell/states";
import { counted } from "../shell/words";
import { API, type Desk } from "./desk";
import { relationsPanel } from "./relations";

function coverageBar(place: CrowdCoverage): HTMLElement {
  const parts = (["accepted", "held", "disputed", "vetoed"] as const).map((state) =>
    h("i", {
      class: state,
      style: { width: `${(100 * place[state]) / Math.max(place.questions, 1)}%` },
    }),
  );
  return h("span", { class: "bar" }, parts);
}

function placeButton(place: CrowdCoverage, chosen: boolean, desk: Desk): HTMLElement {
  const facts = [
    counted(place.votes, "vote"),
    place.held > 0 && `${place.held} held`,
    place.disputed > 0 && `${place.disputed} disputed`,
  ];
  return h(
    "button",
    {
      id: `place-${place.place}`,
      "aria-pressed": chosen,
      onclick: () => desk.choose({ place: place.place, state: "" }),
    },
    h("b", {}, place.place),
    h("span", { class: "small" }, `${place.accepted} of ${place.questions}`),
    coverageBar(place),
    h("span", { class: "small muted" }, facts.filter(Boolean).join(" · ")),
  );
}

export async function placesSection(desk: Desk): Promise<Child> {
  const places = desk.overview.places;
  const chosen = places.find(({ place }) => place === desk.choice.get("place")) ?? places[0];
  if (!chosen) {
    return emptyState(
      "No questions yet",
      "Make a scene, play ",
      h("a", { href: "/heartesp/" }, "HeartESP"),
      ", or run ",
      h("code", {}, "diorama votes import"),
      ".",
    );
  }
  const query = new URLSearchParams({ place: chosen.place }).toString();
  const report = await get<CrowdPlace>(`${API}/relations?${query}`);
  return h(
    "div",
    { class: "columns" },
    h(
      "section",
      { class: "places", "aria-label": "Coverage of each place" },
      places.map((place) => placeButton(place, place === chosen, desk)),
    ),
    relationsPanel(report.coverage ?? chosen, report.relations, desk),
  );
}

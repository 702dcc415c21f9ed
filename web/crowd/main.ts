// The operators' page: what the crowd has settled, and the means to overrule it.

import type { CrowdOverview } from "@proto/crowd";

import { get, post } from "../shell/api";
import { type Child, fill, h, main } from "../shell/dom";
import { errorState, loadingState, toast, toastError } from "../shell/states";
import { counted } from "../shell/words";
import { API, type Desk } from "./desk";
import { placesSection } from "./places";
import { playersSection } from "./players";
import { rulesSection } from "./rules";
import { versionsSection } from "./versions";

const SECTIONS = new Map<string, (desk: Desk) => Child | Promise<Child>>([
  ["Places", placesSection],
  ["Players", playersSection],
  ["Versions", versionsSection],
  ["Rules", rulesSection],
]);

let drawings = 0;

function choice(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function choose(changes: Record<string, string>): void {
  location.hash = new URLSearchParams({ ...Object.fromEntries(choice()), ...changes }).toString();
}

function change(route: string, body: object, done: string): void {
  void post(`${API}/${route}`, body)
    .then(() => toast(done), toastError)
    .then(draw);
}

function heading({ votes, players, versions, settings }: CrowdOverview): HTMLElement {
  const holding = settings?.hold_for_review ?? false;
  const toggle = (): void =>
    change(
      "settings",
      { hold_for_review: !holding },
      holding ? "The votes decide again." : "New relations now wait for you.",
    );
  return h(
    "header",
    { class: "row" },
    h(
      "div",
      { class: "grow" },
      h("h1", {}, "What the crowd has taught"),
      h(
        "p",
        { class: "muted" },
        `${counted(votes, "vote")} from ${counted(players, "player")} · `,
        `${counted(versions[0]?.relations ?? 0, "relation")} in use`,
      ),
    ),
    h(
      "label",
      { class: "button" },
      h("input", { id: "hold", type: "checkbox", checked: holding, onchange: toggle }),
      "Hold new relations for review",
    ),
    h("button", { id: "refresh", onclick: draw }, "Refresh"),
  );
}

async function page(): Promise<Child> {
  const overview = await get<CrowdOverview>(API);
  const asked = choice().get("show") ?? "";
  const shown = SECTIONS.has(asked) ? asked : "Places";
  const tabs = [...SECTIONS.keys()].map((name) =>
    h(
      "button",
      { id: `show-${name}`, "aria-pressed": name === shown, onclick: () => choose({ show: name }) },
      name,
    ),
  );
  return [
    heading(overview),
    h("div", { class: "segmented sections" }, tabs),
    await SECTIONS.get(shown)?.({ overview, choice: choice(), choose, change }),
  ];
}

async function draw(): Promise<void> {
  const drawing = ++drawings;
  const content = await page().catch((error) => errorState(error, draw));
  if (drawing !== drawings) return;
  const focused = document.activeElement?.id ?? "";
  fill(main(), content);
  document.getElementById(focused)?.focus();
}

fill(main(), loadingState("Counting the votes"));
addEventListener("hashchange", () => void draw());
void draw();

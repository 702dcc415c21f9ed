// The operators' page: what the crowd has settled, and the means to overrule it.

import type { CrowdOverview, CrowdPlace } from "@proto/crowd";

import { Code, get, isRefusal, post } from "../shell/api";
import { type Child, fill, h, main } from "../shell/dom";
import { errorState, loadingState, toast, toastError } from "../shell/states";
import { counted } from "../shell/words";
import { API, type Desk, type Outcome } from "./desk";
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

const DOUBLE_CLICK_MS = 500;

let drawings = 0;
let changing = false;

function choice(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function choose(changes: Record<string, string>): void {
  location.hash = new URLSearchParams({ ...Object.fromEntries(choice()), ...changes }).toString();
}

function lockControls(): void {
  const controls = "button:not([aria-pressed], #refresh), input[type=checkbox]";
  for (const control of main().querySelectorAll<HTMLButtonElement>(controls)) {
    control.disabled = changing;
  }
}

/** One at a time, and never at once: another row slides under the second half of a double click. */
async function change(route: string, body: object, done: Outcome): Promise<void> {
  if (changing) return;
  const focused = document.activeElement?.id;
  changing = true;
  lockControls();
  const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
  try {
    const reply = await post<CrowdPlace>(`${API}/${route}`, body);
    toast(typeof done === "string" ? done : done(reply));
    await draw();
  } catch (error) {
    toastError(error);
    // A refusal changed nothing, and what was typed is to be corrected.
    if (!isRefusal(error, Code.invalidArgument)) await draw();
  }
  await settled;
  changing = false;
  lockControls();
  if (document.activeElement === document.body) document.getElementById(focused ?? "")?.focus();
}

function setting(name: string, text: string, on: boolean, done: string): HTMLElement {
  const toggle = (): Promise<void> => change("settings", { [name]: !on }, done);
  return h(
    "label",
    { class: "button" },
    h("input", { id: name, type: "checkbox", checked: on, onchange: toggle }),
    text,
  );
}

function heading({ votes, players, versions, settings }: CrowdOverview): HTMLElement {
  const holding = settings?.hold_for_review ?? false;
  const trusting = settings?.trust_crowd ?? false;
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
    setting(
      "trust_crowd",
      "Trust anonymous players",
      trusting,
      trusting
        ? "Players’ votes no longer count without you."
        : `What players agree on enters everyone’s scenes${holding ? " once you stop holding new relations" : ""}.`,
    ),
    setting(
      "hold_for_review",
      "Hold new relations for review",
      holding,
      holding
        ? `${trusting ? "The" : "Imported"} votes decide again.`
        : "New relations now wait for you.",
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
  lockControls();
  document.getElementById(focused)?.focus();
}

fill(main(), loadingState("Counting the votes"));
// A system may be set to take much slower clicks for a double one, and a held key repeats.
for (const type of ["click", "keydown"] as const) {
  const ignoreRepeat = (event: MouseEvent | KeyboardEvent): void => {
    const repeats = "key" in event ? event.repeat && event.key === "Enter" : event.detail > 1;
    if (!repeats || !(event.target as Element).closest("button, label.button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  main().addEventListener(type, ignoreRepeat, { capture: true });
}
addEventListener("hashchange", () => void draw());
void draw();

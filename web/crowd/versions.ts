import type { CrowdVersion } from "@proto/crowd";

import { type Child, h } from "../shell/dom";
import { emptyState } from "../shell/states";
import type { Desk } from "./desk";

const SHORT_ID = 10;
const CAUSES = new Map([
  ["votes", "New votes"],
  ["settings", "Rules changed"],
  ["review", "A review"],
  ["exclusion", "A player excluded or readmitted"],
  ["restore", "Went back"],
  ["upgrade", "An upgrade"],
]);

function backButton(id: string, desk: Desk): HTMLElement {
  const goBack = (): Promise<void> =>
    desk.change("restore", { id }, "Scenes use that version, and new relations wait for you.");
  return h("button", { onclick: goBack }, "Go back to this");
}

function cells(...contents: Child[]): HTMLElement {
  return h(
    "tr",
    {},
    contents.map((content) => h("td", {}, content)),
  );
}

function row(version: CrowdVersion, isCurrent: boolean, desk: Desk): HTMLElement {
  const when = new Date(Number(version.published_ms));
  return cells(
    h("code", { title: version.id }, version.id.slice(0, SHORT_ID) || "none"),
    when.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" }),
    CAUSES.get(version.cause) ?? version.cause,
    h(
      "span",
      { class: "row" },
      version.relations,
      version.added > 0 && h("span", { class: "badge good" }, `+${version.added}`),
      version.removed > 0 && h("span", { class: "badge bad" }, `−${version.removed}`),
    ),
    isCurrent ? h("span", { class: "badge accent" }, "in use") : backButton(version.id, desk),
  );
}

export function versionsSection(desk: Desk): Child {
  const versions = desk.overview.versions;
  if (versions.length === 0) {
    return emptyState("No versions yet", "The first comes when a relation is accepted.");
  }
  const columns = ["Version", "Made", "Why", "Relations", ""].map((name) => h("th", {}, name));
  const rows = versions.map((version, i) => row(version, i === 0, desk));
  if (versions[0]?.id !== "") {
    rows.push(cells(h("code", {}, "none"), "", "Starter facts alone", 0, backButton("", desk)));
  }
  return h(
    "section",
    { class: "card stack" },
    h(
      "p",
      { class: "muted" },
      "Going back loses no vote. It holds new relations for review, so that the votes do not undo it.",
    ),
    h(
      "div",
      { class: "scrolls" },
      h("table", { class: "versions" }, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows)),
    ),
  );
}

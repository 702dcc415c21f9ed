import type { Relation } from "@proto/knowledge";
import type { Scene } from "@proto/scene";

import { type Child, h } from "../../shell/dom";
import { percent, wording } from "../../shell/words";
import { findThing } from "../changes";
import type { Workbench } from "../workbench";

const SOURCES = new Map([
  ["starter", "starter facts"],
  ["conceptnet", "ConceptNet"],
  ["wordnet", "WordNet"],
  ["crowd", "the crowd"],
  ["request", "your prompt"],
  ["story", "the story"],
  ["edit", "your edit"],
]);

export const sourceName = (source: string): string => SOURCES.get(source) ?? (source || "default");

/** The relations of the thing `own`, its own first; or with none, all that the room dropped. */
export function relationList(scene: Scene, bench: Workbench, own?: string): HTMLElement {
  const nameOf = (id: string): string =>
    (findThing(scene, id) ?? scene.unplaced.find((other) => other.id === id))?.category ??
    `the ${id}`;
  const party = (id: string): Child => {
    if (id === own) return "it";
    if (!findThing(scene, id)) return nameOf(id);
    const onclick = (): void => bench.select(id, "focus");
    return h("button", { class: "link", title: id, onclick }, nameOf(id));
  };
  const line = (relation: Relation, count: number, verdict: "kept" | "dropped"): HTMLElement => {
    const { subject, label, object, source, confidence = 1 } = relation;
    return h(
      "li",
      {},
      h(
        "span",
        { class: "grow" },
        subject !== own && [party(subject), " "],
        `${wording(label, object)} `,
        party(object),
        count > 1 && h("span", { class: "muted" }, ` × ${count}`),
        h("small", {}, `${sourceName(source)} · ${percent(confidence)} confidence`),
      ),
      h("span", { class: `badge ${verdict === "kept" ? "good" : "bad"}` }, verdict),
    );
  };
  /** Those that would read the same share a line. */
  const lines = (verdict: "kept" | "dropped"): HTMLElement[] => {
    const all = scene[verdict];
    const relations =
      own === undefined
        ? all
        : [...all.filter(({ subject }) => subject === own), ...all.filter((r) => r.object === own)];
    const alike = new Map<string, { first: Relation; count: number }>();
    for (const relation of relations) {
      const { subject, label, object, source, confidence } = relation;
      const parts = [subject === own, nameOf(subject), label, nameOf(object), source, confidence];
      const key = JSON.stringify(parts);
      const { first, count } = alike.get(key) ?? { first: relation, count: 0 };
      alike.set(key, { first, count: count + 1 });
    }
    return [...alike.values()].map(({ first, count }) => line(first, count, verdict));
  };
  return h("ul", { class: "lines" }, lines("dropped"), own !== undefined && lines("kept"));
}

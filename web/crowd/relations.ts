// One place's relations, by state, with what an operator can do about each.

import type {
  CrowdCoverage,
  CrowdRelation,
  CrowdRelation_State,
  LabelCount,
  RelationReview_Decision,
} from "@proto/crowd";

import { type Child, h } from "../shell/dom";
import { emptyState } from "../shell/states";
import { counted, percent } from "../shell/words";
import type { Desk } from "./desk";

/** The first that has any is shown, as it most needs an operator. */
const STATES: [CrowdRelation_State, string][] = [
  ["HELD", "Held"],
  ["DISPUTED", "Disputed"],
  ["ACCEPTED", "Accepted"],
  ["OPEN", "Open"],
  ["VETOED", "Vetoed"],
];
const MOST_REVIEWS_AT_ONCE = 1000;
const OUTCOMES: Partial<Record<RelationReview_Decision, string>> = {
  APPROVE: "Approved: the next scene uses it.",
  VETO: "Vetoed: no new scene uses it.",
  CLEAR: "It is left to the votes again.",
};

function words(label: string): string {
  return label === "on_top" ? "on top of" : label.replaceAll("_", " ");
}

function sentence({ subject, label, object }: CrowdRelation): Child {
  const [first, second] = [subject, object].map((name) => h("b", {}, name));
  if (label === "no_relation") return [first, " and ", second, ": no relation"];
  return [first, ` ${words(label)} `, second];
}

function tally({ label, reversed, votes }: LabelCount, relation: CrowdRelation): HTMLElement {
  const agrees = label === relation.label && !reversed;
  const said = reversed ? `${relation.object} ${words(label)} it` : words(label);
  return h("span", { class: agrees ? "badge info" : "badge" }, `${said} ${votes}`);
}

type Review = (relations: CrowdRelation[], decision: RelationReview_Decision) => void;

function row(relation: CrowdRelation, review: Review): HTMLElement {
  const { state, prior, note, confidence } = relation;
  const action = (text: string, decision: RelationReview_Decision, tone = ""): HTMLElement =>
    h("button", { class: tone, onclick: () => review([relation], decision) }, text);
  const remarks = [
    confidence > 0 && `${percent(confidence)} sure`,
    prior && `starter facts: ${prior}`,
    note,
  ];
  return h(
    "li",
    {},
    h(
      "div",
      { class: "grow" },
      h("p", { class: "claim" }, sentence(relation)),
      h("p", { class: "small muted" }, remarks.filter(Boolean).join(" · ")),
    ),
    h(
      "div",
      { class: "row tallies" },
      relation.votes.map((count) => tally(count, relation)),
    ),
    h(
      "div",
      { class: "row" },
      state !== "ACCEPTED" && state !== "VETOED" && action("Approve", "APPROVE"),
      (state === "VETOED" || relation.approved) && action("Undo", "CLEAR"),
      state !== "VETOED" && action("Veto", "VETO", "danger"),
    ),
  );
}

export function relationsPanel(
  { place, accepted, questions }: CrowdCoverage,
  relations: CrowdRelation[],
  desk: Desk,
): HTMLElement {
  const review: Review = (reviewed, decision) => {
    const reviews = reviewed
      .slice(0, MOST_REVIEWS_AT_ONCE)
      .map(({ subject, label, object }) => ({ subject, label, object, decision }));
    const done =
      reviews.length > 1 ? `Approved ${counted(reviews.length, "relation")}.` : OUTCOMES[decision];
    desk.change("reviews", { place, reviews }, done ?? "");
  };
  const inState = (state: string): CrowdRelation[] =>
    relations.filter((relation) => relation.state === state);
  const states = STATES.map(([state]) => state);
  const shown =
    states.find((state) => state === desk.choice.get("state")) ??
    states.find((state) => inState(state).length > 0) ??
    "ACCEPTED";
  const unrelated = (relation: CrowdRelation): number => Number(relation.label === "no_relation");
  const listed = inState(shown).sort((a, b) => unrelated(a) - unrelated(b));
  const tabs = STATES.map(([state, name]) =>
    h(
      "button",
      {
        id: `state-${state}`,
        "aria-pressed": state === shown,
        onclick: () => desk.choose({ place, state }),
      },
      h("i", { class: `dot ${state.toLowerCase()}` }),
      `${name} ${inState(state).length}`,
    ),
  );
  const game = `/heartesp/?${new URLSearchParams({ place }).toString()}`;
  return h(
    "section",
    { class: "card stack relations", "aria-label": "Relations" },
    h(
      "header",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        h("h2", {}, place),
        h(
          "p",
          { class: "small muted" },
          `${accepted} settled, of ${counted(questions, "pair")} that facts or players relate`,
        ),
      ),
      shown === "HELD" &&
        listed.length > 1 &&
        h("button", { class: "primary", onclick: () => review(listed, "APPROVE") }, "Approve all"),
      h("a", { class: "button", href: game }, "Play this place"),
    ),
    h("div", { class: "scrolls" }, h("div", { class: "segmented" }, tabs)),
    listed.length > 0
      ? h(
          "ul",
          {},
          listed.map((relation) => row(relation, review)),
        )
      : emptyState(
          `No ${shown.toLowerCase()} relations`,
          relations.length === 0 && "Nobody has answered a question about this place yet.",
        ),
  );
}

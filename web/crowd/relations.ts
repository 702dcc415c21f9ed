// One place's relations, by state, with what an operator can do about each.

import type {
  CrowdCoverage,
  CrowdPlace,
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
  ["IMPOSSIBLE", "Impossible"],
];
const MOST_REVIEWS_AT_ONCE = 1000;

type Claim = Pick<CrowdRelation, "subject" | "label" | "object">;
type Review = (claims: Claim[], decision: RelationReview_Decision, undo?: boolean) => unknown;

function words(label: string): string {
  return label === "on_top" ? "on top of" : label.replaceAll("_", " ");
}

function sentence({ subject, label, object }: Claim): Child {
  const [first, second] = [subject, object].map((name) => h("b", {}, name));
  if (label === "no_relation") return [first, " and ", second, ": no relation"];
  return [first, ` ${words(label)} `, second];
}

const agrees = (count: LabelCount, { label }: Claim): boolean =>
  count.label === label && !count.reversed;

/** The votes for one answer. Any but the row's own can be approved in its place. */
function tally(count: LabelCount, relation: CrowdRelation, review: Review): HTMLElement {
  const { label, reversed, votes } = count;
  const { subject, object } = relation;
  const said = `${reversed ? `${object} ${words(label)} it` : words(label)} ${votes}`;
  if (agrees(count, relation)) return h("span", { class: "badge info" }, said);
  const claim = reversed ? { subject: object, label, object: subject } : { subject, label, object };
  return h(
    "button",
    {
      class: "chip",
      title: "Approve this answer instead",
      onclick: () => review([claim], "APPROVE"),
    },
    h("span", { class: "muted" }, said),
    "Use this",
  );
}

function row(relation: CrowdRelation, review: Review): HTMLElement {
  const { state, prior, note, confidence, approved, votes, kept_by_facts } = relation;
  const action = (text: string, act: () => unknown, tone = ""): HTMLElement =>
    h("button", { class: tone, onclick: act }, text);
  const cast = votes.reduce((sum, count) => sum + count.votes, 0);
  const own = votes.find((count) => agrees(count, relation))?.votes ?? 0;
  const isSettled = state === "HELD" || (state === "ACCEPTED" && !approved);
  const remarks = [
    cast > 0 && `${own} of ${counted(cast, "vote")}`,
    isSettled && confidence > 0 && `${percent(confidence)} sure`,
    prior && `starter facts: ${prior}`,
    kept_by_facts && "so scenes still follow it",
    note,
  ];
  const isVetoed = state === "VETOED";
  const canApprove = !approved && ["HELD", "DISPUTED", "OPEN"].includes(state);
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
      votes.map((count) => tally(count, relation, review)),
    ),
    h(
      "div",
      { class: "row" },
      canApprove && action("Approve", () => review([relation], "APPROVE")),
      kept_by_facts &&
        action("Overrule the facts", () =>
          review([{ ...relation, label: "no_relation" }], "APPROVE"),
        ),
      (isVetoed || approved) &&
        action("Undo", () => review([relation], isVetoed ? "VETO" : "APPROVE", true)),
      !isVetoed && action("Veto", () => review([relation], "VETO"), "danger"),
    ),
  );
}

/** What has come of a review of `claim`, by the server's reply. */
function outcome(claim: Claim, decision: string, undo: boolean, reply: CrowdPlace): string {
  const ofPair = reply.relations.filter(({ subject, object }) =>
    [subject, object].every((name) => name === claim.subject || name === claim.object),
  );
  const own = ofPair.find(
    ({ subject, label }) => subject === claim.subject && label === claim.label,
  );
  if (!undo && decision === "APPROVE") return "Approved for new scenes.";
  if (!undo) {
    return own?.kept_by_facts
      ? "Vetoed, but starter facts say the same, so scenes still follow it. You can overrule them under Vetoed."
      : "Vetoed: its votes no longer reach new scenes.";
  }
  const inUse = ofPair.find(({ state }) => state === "ACCEPTED");
  if (inUse) return `Undone: “${inUse.subject} ${words(inUse.label)} ${inUse.object}” is in use.`;
  return own?.state === "VETOED" ? "Undone: it is vetoed again." : "Undone: it is undecided again.";
}

export function relationsPanel(
  { place, accepted, questions }: CrowdCoverage,
  relations: CrowdRelation[],
  desk: Desk,
): HTMLElement {
  const review: Review = (claims, decision, undo = false) => {
    const reviews = claims
      .slice(0, MOST_REVIEWS_AT_ONCE)
      .map(({ subject, label, object }) => ({ subject, label, object, decision, undo }));
    return desk.change("reviews", { place, reviews }, (reply) =>
      reviews.length === 1 && reviews[0]
        ? outcome(reviews[0], decision, undo, reply)
        : `Approved ${counted(reviews.length, "relation")}.`,
    );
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
    h("div", { class: "segmented states" }, tabs),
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

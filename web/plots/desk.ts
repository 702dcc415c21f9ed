// An operator's view of one topic: its plot, and the means to merge, split and rename events.

import type { ChangeTopicRequest, LearntPlot, Plot_Event, TopicPlot } from "@proto/plots";

import { get, post, type Sparse } from "../shell/api";
import { check, field, form, keepingFocus } from "../shell/controls";
import { type Child, fill, h } from "../shell/dom";
import { saveFile } from "../shell/saving";
import { emptyState, toast, toastError } from "../shell/states";
import { capitalised, counted } from "../shell/words";
import { OwnStory } from "../stories/own_story";
import { drawGraph } from "./graph";
import { pathOf } from "./topics";

/** Of the accounts. Rarer events are drawn only on request. */
const COMMON_SHARE = 0.1;

class Desk {
  readonly element = h("div", { class: "stack" });
  private chosen = new Set<string>();
  private showsRare = false;
  private seed = 0;

  constructor(
    private readonly id: string,
    private topic: TopicPlot,
  ) {
    this.draw();
  }

  private draw(): void {
    const { topic, accounts, learnt } = this.topic;
    const forget = async (): Promise<void> => {
      if (confirm("Forget every merge, split and name?"))
        await this.change({ forget_events: true });
    };
    const heading = h(
      "header",
      { class: "row" },
      h("h1", { class: "grow" }, topic?.title),
      h("a", { class: "button", href: `#tell=${this.id}` }, "Add an account"),
      h(
        "button",
        { onclick: () => this.saveCorpus() },
        `Download ${counted(accounts.length, "account")}`,
      ),
      h("button", { onclick: forget }, "Forget my changes"),
    );
    const body = learnt
      ? h(
          "div",
          { class: "desk" },
          this.drawing(learnt),
          h("div", { class: "stack side" }, this.side(learnt)),
        )
      : emptyState("No plot yet", "It appears once two accounts tell the same event.");
    keepingFocus(() => fill(this.element, heading, body));
  }

  private drawing({ plot }: LearntPlot): Child {
    if (!plot) return undefined;
    const toggle = (id: string): void => {
      if (!this.chosen.delete(id)) this.chosen.add(id);
      this.draw();
    };
    const rare = h("input", { id: "rare", type: "checkbox", checked: this.showsRare });
    rare.onchange = () => {
      this.showsRare = rare.checked;
      this.draw();
    };
    const shown = plot.events.filter(({ share }) => this.showsRare || share >= COMMON_SHARE);
    return h(
      "div",
      { class: "card stack" },
      check(
        rare,
        "Show rare events",
        "Dashed events are optional. Red dots join those that exclude each other.",
      ),
      h("div", { class: "drawing" }, drawGraph(plot, shown, this.chosen, toggle)),
    );
  }

  private side(learnt: LearntPlot): Child {
    const chosen = learnt.plot?.events.filter(({ id }) => this.chosen.has(id)) ?? [];
    const [first] = chosen;
    if (!first) return this.story(learnt);
    if (chosen.length === 1) return this.editor(first);
    const merge = (): Promise<void> =>
      this.change({ events: [{ sentences: chosen.flatMap((event) => event.sentences) }] });
    return h(
      "section",
      { class: "card stack" },
      h(
        "ol",
        {},
        chosen.map(({ label }) => h("li", {}, label)),
      ),
      h("button", { class: "primary", onclick: merge }, `Merge ${chosen.length} events`),
    );
  }

  private story({ plot, stories }: LearntPlot): Child {
    const another = async (): Promise<void> => {
      this.topic = await get(`${pathOf(this.id)}?seed=${++this.seed}`);
      this.draw();
    };
    const playAs = (name: string): HTMLElement =>
      h(
        "button",
        { class: "primary", onclick: () => this.play(name).catch(toastError) },
        `Play as ${capitalised(name)}`,
      );
    const lines = stories[0]?.text.trimEnd().split("\n") ?? [];
    return h(
      "section",
      { class: "card stack" },
      h("div", { class: "row" }, plot?.characters.map(playAs)),
      h("h2", {}, "A new story"),
      h(
        "ol",
        { class: "sentences" },
        lines.map((line) => h("li", {}, line)),
      ),
      h("button", { id: "another", onclick: () => another().catch(toastError) }, "Tell another"),
      h(
        "p",
        { class: "muted" },
        "Choose an event to rename or split it, or several to merge them.",
      ),
    );
  }

  private editor({ label, sentences }: Plot_Event): Child {
    const texts = new Map(
      this.topic.accounts.flatMap((account) =>
        account.sentences.map(({ number, text }) => [number, text]),
      ),
    );
    const name = h("input", { value: label, required: true, maxlength: 200 });
    const boxes = sentences.map((number) => ({ number, box: h("input", { type: "checkbox" }) }));
    const withTicked = (act: (ticked: number[]) => unknown) => (): unknown => {
      const ticked = boxes.filter(({ box }) => box.checked).map(({ number }) => number);
      return ticked.length > 0 ? act(ticked) : toast("Tick some sentences first.");
    };
    const split = withTicked((ticked) =>
      this.change({ events: [{ sentences, label }, { sentences: ticked }] }),
    );
    const remove = withTicked(
      (ticked) =>
        confirm("Delete the whole accounts that these are from?") &&
        this.change({ remove: ticked }),
    );
    return h(
      "section",
      { class: "card stack" },
      form(
        { class: "stack" },
        () => this.change({ events: [{ sentences, label: name.value }] }),
        field("The event", name),
        h("button", { class: "primary" }, "Rename"),
      ),
      h(
        "div",
        { class: "stack sentences" },
        boxes.map(({ number, box }) => check(box, texts.get(number) ?? "")),
      ),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: split }, "Split off"),
        h("button", { onclick: remove }, "Delete their accounts"),
      ),
    );
  }

  private async change(change: Sparse<ChangeTopicRequest>): Promise<void> {
    try {
      this.topic = await post<TopicPlot, ChangeTopicRequest>(`${pathOf(this.id)}/changes`, change);
      this.chosen.clear();
      this.draw();
    } catch (error) {
      toastError(error);
    }
  }

  private async play(player: string): Promise<void> {
    const { topic, learnt } = await get<TopicPlot>(
      `${pathOf(this.id)}?${new URLSearchParams({ player })}`,
    );
    if (!topic || !learnt) return;
    const { href } = OwnStory.keep({
      name: topic.title,
      domain: { name: "domain.pddl", text: learnt.domain },
      problems: [{ name: "problem.pddl", text: learnt.problem }],
      staging: learnt.staging,
      written: undefined,
    });
    location.assign(`/stories/${href}`);
  }

  private saveCorpus(): void {
    const accounts = this.topic.accounts.map(({ sentences }) =>
      sentences.map(({ number, text }) => `${number} ${text}\n`).join(""),
    );
    saveFile(new Blob([accounts.join("###\n")]), this.topic.topic?.title ?? "", "txt");
  }
}

export async function desk(id: string): Promise<Child> {
  return new Desk(id, await get<TopicPlot>(pathOf(id))).element;
}

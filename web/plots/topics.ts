// What anyone may see: the topics, and a form to tell one in.

import type { AddAccountRequest, ListTopicsReply, OpenTopicRequest, Topic } from "@proto/plots";

import { get, post } from "../shell/api";
import { field, form } from "../shell/controls";
import { type Child, h } from "../shell/dom";
import { emptyState, toast, toastError } from "../shell/states";
import { counted } from "../shell/words";
import { readText } from "../stories/text_file";

export const pathOf = (topic: string): string => `/v1/topics/${encodeURIComponent(topic)}`;

function topicCard({ id, title, instructions, accounts }: Topic): HTMLElement {
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, title),
    h("p", { class: "muted grow" }, instructions),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: `#tell=${id}` }, "Tell it"),
      h("a", { class: "button", href: `#edit=${id}` }, "Edit the plot"),
      h("span", { class: "muted" }, counted(accounts, "account")),
    ),
  );
}

function newTopicForm(): HTMLElement {
  const title = h("input", { required: true, maxlength: 200, placeholder: "A bank robbery" });
  const instructions = h("input", {
    maxlength: 2000,
    placeholder: "John robs the bank where Sally is a teller.",
  });
  const corpus = h("input", { type: "file" });
  async function open(): Promise<void> {
    const file = corpus.files?.[0];
    const { id } = await post<Topic, OpenTopicRequest>("/v1/topics", {
      title: title.value,
      instructions: instructions.value,
      corpus: file && (await readText(file)).text,
    });
    location.hash = `edit=${id}`;
  }
  return form(
    { class: "card stack narrow" },
    () => open().catch(toastError),
    h("h2", {}, "Open a topic"),
    field("Title", title),
    field("Who is in it, for the writers", instructions),
    field("Accounts to start with (optional)", corpus),
    h("div", { class: "row" }, h("button", {}, "Open")),
  );
}

export async function topicList(): Promise<Child> {
  const { topics } = await get<ListTopicsReply>("/v1/topics");
  return [
    h("h1", {}, "Tell us how it goes"),
    h("p", { class: "muted" }, "From many people’s accounts, Diorama learns a plot to play."),
    topics.length > 0
      ? h("div", { class: "cards" }, topics.map(topicCard))
      : emptyState("No topics yet", "Whoever runs this server can open one below."),
    newTopicForm(),
  ];
}

export async function accountForm(id: string): Promise<Child> {
  const { topics } = await get<ListTopicsReply>("/v1/topics");
  const topic = topics.find((open) => open.id === id);
  if (!topic) return emptyState("That topic is closed", h("a", { href: "#" }, "All topics"));
  const text = h("textarea", { rows: 14, required: true, maxlength: 8000 });
  const button = h("button", { class: "primary" }, "Send");
  // Sent again after a lost answer, the same text counts once.
  let key = "";
  text.addEventListener("input", () => (key = crypto.getRandomValues(new Uint32Array(4)).join()));
  async function send(): Promise<void> {
    button.disabled = true;
    try {
      const { accounts } = await post<Topic, AddAccountRequest>(`${pathOf(id)}/accounts`, {
        text: text.value,
        idempotency_key: key,
      });
      text.value = "";
      toast(`Thank you. It has ${counted(accounts, "account")} now.`);
    } catch (error) {
      toastError(error);
    }
    button.disabled = false;
  }
  return form(
    { class: "stack narrow" },
    send,
    h("h1", {}, topic.title),
    h("p", {}, topic.instructions),
    h(
      "p",
      { class: "muted" },
      "Tell it as it usually goes, from start to end. Put one event on each line, in a short sentence, and use names in place of “he” and “she”.",
    ),
    field("Your account", text),
    h("div", { class: "row" }, button, h("a", { href: "#" }, "All topics")),
  );
}

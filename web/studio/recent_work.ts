// The first page's list of the rooms that the browser keeps.

import { iconButton, linkTo } from "../shell/controls";
import { fill, h } from "../shell/dom";
import { toastError } from "../shell/states";
import { counted, moment } from "../shell/words";
import { urlOfWork } from "./address";
import { forgetWork, listWork, type Summary } from "./kept_work";

const SHOWN_AT_FIRST = 6;

export function recentWork(open: (id: string) => void) {
  const element = h("section", { class: "stack", "aria-label": "Recent work", hidden: true });
  let most = SHOWN_AT_FIRST;

  const entry = ({ id, name, made, savedMs }: Summary): HTMLElement => {
    const forget = (): void => {
      if (!confirm(`Forget “${name}” and its edits? That cannot be undone.`)) return;
      void forgetWork(id).catch(toastError).then(refresh);
    };
    return h(
      "div",
      { class: "card row kept" },
      h(
        "a",
        { class: "grow", ...linkTo(urlOfWork(id), () => open(id)) },
        h("b", {}, name),
        h("span", { class: "muted small" }, `${counted(made, "edit")} · ${moment(savedMs)}`),
      ),
      iconButton("remove", `Forget ${name}`, { class: "square quiet", onclick: forget }),
    );
  };
  const showAll = (): Promise<void> => {
    most = Infinity;
    return refresh();
  };
  const refresh = async (): Promise<void> => {
    const all = await listWork();
    element.hidden = all.length === 0;
    fill(
      element,
      h("h3", {}, "Recent work"),
      h("div", { class: "cards" }, all.slice(0, most).map(entry)),
      all.length > most &&
        h("button", { class: "quiet", onclick: showAll }, `Show all ${all.length}`),
    );
  };
  // Another tab may have added to it.
  addEventListener("visibilitychange", () => void (element.isConnected && refresh()));
  return { element, refresh };
}

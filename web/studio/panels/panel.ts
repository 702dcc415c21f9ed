import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";

import { partOf } from "../../room/spaces";
import { keepingFocus } from "../../shell/controls";
import { h } from "../../shell/dom";
import { openModels } from "../dialogs/models";
import type { Stage } from "../stage/stage";
import type { Workbench } from "../workbench";
import { inspector } from "./inspector";
import { kindButtonId, overview } from "./overview";
import { Reading } from "./reading";

/** Beside the stage: the selected thing, or else the picked space or the whole scene. */
export class Panel {
  readonly element = h("aside", { class: "panel", "aria-label": "Details" });
  private readonly reading: Reading;
  private scene: Scene | undefined;
  private space: string | undefined;
  private thing: Placement | undefined;
  private overviewScroll = 0;

  constructor(
    private readonly bench: Workbench,
    private readonly stage: Promise<Stage>,
  ) {
    this.reading = new Reading(bench);
    this.element.append(this.reading.element);
  }

  /** The next showing draws it anew, even of the same scene. */
  forget(): void {
    this.scene = undefined;
  }

  show(
    scene: Scene,
    space: string | undefined,
    thing: Placement | undefined,
    focus?: "focus",
  ): void {
    const { element, bench, thing: before } = this;
    if (scene === this.scene && space === this.space && thing === before) return;
    if (!before) this.overviewScroll = element.scrollTop;
    if (space !== this.space) this.overviewScroll = 0;
    const part = partOf(scene, thing ? thing.space : space);
    const hadFocus = element.contains(document.activeElement);
    const opened = [...element.querySelectorAll("details[open]")].map(({ id }) => id);
    const swap = async (chosen: Placement) => openModels(part, chosen, await this.stage, bench);
    keepingFocus(() => {
      const body = h(
        "div",
        {},
        thing ? inspector(part, thing, bench, swap) : overview(part, space, bench),
      );
      this.reading.show(scene);
      while (this.reading.element.nextSibling) this.reading.element.nextSibling.remove();
      element.append(...body.childNodes);
      for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    });
    if (thing?.id !== before?.id || space !== this.space)
      element.scrollTop = thing ? 0 : this.overviewScroll;
    // On a phone the whole page scrolls, and the thing's buttons may be behind the room.
    if (thing && thing.id !== before?.id && !this.reading.element.contains(document.activeElement))
      element.querySelector("header")?.scrollIntoView({ block: "nearest" });
    this.scene = scene;
    this.space = space;
    this.thing = thing;

    if ((focus || hadFocus) && !element.contains(document.activeElement)) {
      const cameFrom = !thing && before && document.getElementById(kindButtonId(before.category));
      (cameFrom || element.querySelector("h2"))?.focus({ preventScroll: true });
      if (cameFrom) cameFrom.scrollIntoView({ block: "nearest" });
    }
  }
}

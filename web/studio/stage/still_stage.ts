import type { RenderReply, RenderRequest } from "@proto/renderer";
import type { Scene } from "@proto/scene";

import { drawPlan } from "../../room/plan_drawing";
import { findSpace, type Focus } from "../../room/spaces";
import { download, post } from "../../shell/api";
import { fill, h } from "../../shell/dom";
import { pictureFrom } from "../../shell/pictures";
import { nameOf, PICTURE_ASPECT, type Stage, type StageView } from "./stage";

/** Pixels. Each edit waits for a picture, so it is no larger than it must be. */
const MOST_WIDTH = 900;

/** For a browser with no WebGL: the server's ray-traced pictures. All edits work from the panel. */
export class StillStage implements Stage {
  readonly canDraw = false;
  readonly camera = undefined;
  private view: StageView = "orbit";
  private focus: Focus = { level: 0 };
  private shown: { scene: Scene; picture: HTMLElement } | undefined;
  private drawing = new AbortController();

  constructor(private readonly parent: HTMLElement) {}

  async show(scene: Scene): Promise<void> {
    if (scene === this.shown?.scene) return this.drawing.abort();
    this.drawing.abort();
    const { signal } = (this.drawing = new AbortController());
    const width = Math.min(innerWidth, MOST_WIDTH);
    this.shown = { scene, picture: await this.pictureOf(scene, width, signal) };
    this.setView(this.view);
  }

  setView(view: StageView): void {
    this.view = view;
    if (!this.shown) return;
    const { scene, picture } = this.shown;
    fill(
      this.parent,
      view === "plan"
        ? drawPlan(scene, this.focus.level, findSpace(scene, this.focus.space)?.bounds)
        : picture,
      h("p", { class: "hint" }, "Turn on WebGL in the browser to orbit and walk"),
    );
  }

  setFocus(focus: Focus): undefined {
    if (focus.space === this.focus.space && focus.level === this.focus.level) return;
    this.focus = focus;
    this.setView(this.view);
  }

  mark(): void {}

  press(): boolean {
    return false;
  }

  async pictureOf(scene: Scene, width: number, signal: AbortSignal): Promise<HTMLElement> {
    const request = { scene, picture: true, width, height: Math.round(width / PICTURE_ASPECT) };
    const { picture } = await post<RenderReply, RenderRequest>("/v1/render", request, signal);
    return pictureFrom(await download(`/v1/blobs/${picture}`, undefined, signal), nameOf(scene));
  }

  portraitOf(): Promise<undefined> {
    return Promise.resolve(undefined);
  }
}

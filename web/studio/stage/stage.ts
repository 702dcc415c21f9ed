import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";

import { titleOf } from "../../room/spaces";

export type StageView = "orbit" | "plan" | "walk";

/** What shows the room, and makes pictures of others. */
export interface Stage {
  /** Whether it is in 3D. */
  readonly canDraw: boolean;
  /** Of calls that overlap, the last wins. An edited room keeps the point of view. */
  show(scene: Scene, kind: "new" | "edited"): Promise<void>;
  setView(view: StageView): void;
  /** Frames one space of a site, or with none all of it. A walker goes there. */
  setSpace(id: string | undefined): void;
  /** Marks the selection anew. */
  mark(): void;
  /** Whether the key was one of its own. */
  press(event: KeyboardEvent): boolean;
  /** `width` is in CSS pixels. */
  pictureOf(scene: Scene, width: number, signal: AbortSignal): Promise<HTMLElement>;
  portraitOf(model: Model, signal: AbortSignal): Promise<HTMLElement | undefined>;
}

export const PICTURE_ASPECT = 3 / 2;

export const nameOf = (scene: Scene): string => `A furnished ${titleOf(scene)}`;

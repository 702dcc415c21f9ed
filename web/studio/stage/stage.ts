import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";

import { type Focus, titleOf } from "../../room/spaces";

export type StageView = "orbit" | "plan" | "walk";

/** What shows the room, and makes pictures of others. */
export interface Stage {
  /** Whether it is in 3D. */
  readonly canDraw: boolean;
  /** Its point of view as "X,Y,Z:X,Y,Z", for the server's picture. */
  readonly camera: string | undefined;
  /** Of calls that overlap, the last wins. An edited room keeps the point of view. */
  show(scene: Scene, focus: Focus, kind: "new" | "edited"): Promise<void>;
  setView(view: StageView): void;
  /** Frames it, and a walker goes there. If things must be fetched for that, it says when they are. */
  setFocus(focus: Focus): Promise<void> | undefined;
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

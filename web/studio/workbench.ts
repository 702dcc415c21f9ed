import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";

import type { Level } from "../room/spaces";
import type { Change, Origin } from "./address";

/** What the stage, the panels and the keys may ask of the workspace. */
export interface Workbench {
  readonly selected: Placement | undefined;
  /** The ids of the things that were selected with it. */
  readonly companions: string[];
  readonly origin: Origin;
  /** Selects the first, and marks the rest. */
  selectAll(ids: string[]): void;
  /** With `focus`, the keyboard goes on in the panel. */
  select(id: string | undefined, focus?: "focus"): void;
  /** Frames one space of a site and shows it in the panel, or with none the whole site. */
  pickSpace(id: string | undefined): void;
  pickLevel(level: Level): void;
  /**
   * Edits wait for one another. A function is asked for its change when its turn comes, so that it
   * sees what the earlier ones did. `done` is called once it is made or refused.
   */
  edit(change: Change | ((scene: Scene) => Change | undefined), done?: () => void): void;
  /** Makes the room anew with other settings, as an edit that can be undone. */
  redirect(change: Partial<Origin>): void;
  /** Furnishes the picked space with another draw of things. */
  reseed(): void;
  /** A plan is furnished with the present prompt and settings. */
  openFile(file: File): void;
  /** The stage's camera as "X,Y,Z:X,Y,Z", if it has one. */
  thisView(): string | undefined;
  /** Goes to another room. The browser's Back returns to this one, with its edits. */
  furnish(origin: Origin): void;
}

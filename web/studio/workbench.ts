import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";

import type { Change, Origin } from "./address";

/** What the stage, the panels and the keys may ask of the workspace. */
export interface Workbench {
  readonly selected: Placement | undefined;
  /** With `focus`, the keyboard goes on in the panel. */
  select(id: string | undefined, focus?: "focus"): void;
  /** Frames one space of a site and shows it in the panel, or with none the whole site. */
  pickSpace(id: string | undefined): void;
  /**
   * Edits wait for one another. A function is asked for its change when its turn comes, so that it
   * sees what the earlier ones did. `done` is called once it is made or refused.
   */
  edit(change: Change | ((scene: Scene) => Change | undefined), done?: () => void): void;
  /** Goes to another room. The browser's Back returns to this one, with its edits. */
  furnish(origin: Origin): void;
}

import type { Scene } from "@proto/scene";

import { counted, metres } from "../../shell/words";
import type { Origin } from "../address";
import type { Stage } from "../stage/stage";
import type { Workbench } from "../workbench";

/** What a sheet of rooms side by side is given. */
export interface SheetContext {
  origin: Origin;
  stage: Stage;
  bench: Workbench;
  /** Aborted when the sheet is left. */
  signal: AbortSignal;
}

export function summaryOf({ room, spaces, placements }: Scene): string {
  const size = room
    ? `${metres(room.width)} × ${metres(room.depth)} m`
    : counted(spaces.length, "space");
  return `${size} · ${counted(placements.length, "thing")}`;
}

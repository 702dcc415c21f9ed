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

export function summaryOf({ room, placements }: Scene): string {
  return `${metres(room?.width)} × ${metres(room?.depth)} m · ${counted(placements.length, "thing")}`;
}

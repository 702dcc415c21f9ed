import type { Versions } from "@proto/scene";

import { get } from "../shell/api";
import { fill, main } from "../shell/dom";
import { emptyState, errorState, loadingState } from "../shell/states";

async function show(): Promise<void> {
  fill(main(), loadingState("Connecting"));
  try {
    const versions = await get<Versions>("/v1/versions");
    fill(main(), emptyState(`Diorama ${versions.generator}`, "POST a prompt to /v1/scenes."));
  } catch (error) {
    fill(main(), errorState(error, show));
  }
}

void show();

import { overNetwork } from "../../shell/api";
import type { Workbench } from "../workbench";
import type { Stage } from "./stage";
import { StillStage } from "./still_stage";

function hasWebGl(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** three.js is fetched only now, so the first page opens without it. */
export async function openStage(parent: HTMLElement, bench: Workbench): Promise<Stage> {
  parent.tabIndex = 0;
  if (!hasWebGl()) return new StillStage(parent);
  const { LiveStage } = await overNetwork(import("./live_stage"));
  return new LiveStage(parent, bench);
}

// Driving the studio, for its tests, its benchmark and its pictures.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Scene } from "@proto/scene";
import type { Page } from "playwright-core";

import type { Server } from "./server";

export function studioUrl(server: Server, prompt: string, more: Record<string, string> = {}) {
  return `${server.url}/?${new URLSearchParams({ prompt, ...more }).toString()}`;
}

export const press = (page: Page, name: string): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();

/** Waits until no room is on its way and no edit is being made. */
export async function settled(page: Page): Promise<void> {
  await page.locator(".workspace[aria-busy=false]").waitFor({ state: "attached" });
}

/** Waits for that, and then until the browser has nothing left to draw. */
export async function drawn(page: Page): Promise<void> {
  await settled(page);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    // Reading a pixel waits for the frames before it.
    const gl = document.querySelector<HTMLCanvasElement>(".stage > canvas")?.getContext("webgl2");
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
}

/** The path of the file that `act` downloads, under its own name in `folder`. */
export async function saved(page: Page, folder: string, act: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** The room as the user would download it. */
export async function sceneShown(page: Page, folder: string): Promise<Scene> {
  await settled(page);
  await press(page, "Download");
  const path = await saved(page, folder, () => press(page, "JSON"));
  await press(page, "Close");
  return JSON.parse(readFileSync(path, "utf8")) as Scene;
}

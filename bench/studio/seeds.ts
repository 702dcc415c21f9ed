// Milliseconds from a click on "Next seed" until the new room and its panel are ready for the next
// frame, in Chromium against `diorama serve`. Drawing that frame is not counted. The server has
// never made the seeds that are timed, and any model that the page lacks is fetched within the time.

import type { Page } from "playwright-core";

import { launchChromium, visit } from "../../tests/web/browser";
import { Server } from "../../tests/web/server";
import { drawn, studioUrl } from "../../tests/web/studio_page";
import { printRow, quantile } from "./figures";

const PLACES = ["kitchen", "bedroom", "living room", "office", "restaurant"];
/** Seeds that fill the caches of models, and then seeds that are timed. */
const WARMING = 10;
const TIMED = 10;
/** Small, as each frame is drawn in software before the next click. */
const WINDOW = { width: 800, height: 400 };

function timeNextSeed(page: Page): Promise<number> {
  return page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        const workspace = document.querySelector(".workspace") as HTMLElement;
        const start = performance.now();
        new MutationObserver((_, observer) => {
          if (workspace.ariaBusy === "true") return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(workspace, { attributeFilter: ["aria-busy"] });
        document.querySelector<HTMLElement>("[aria-label='Next seed']")?.click();
      }),
  );
}

async function timeSeeds(page: Page): Promise<number[]> {
  const times: number[] = [];
  for (let seed = 1; seed < WARMING + TIMED; seed++) {
    await drawn(page);
    times.push(await timeNextSeed(page));
    if (await page.locator(".state.error").isVisible()) throw new Error(`${page.url()} failed`);
  }
  return times.slice(-TIMED);
}

const printTimes = (name: string, times: number[]): void =>
  printRow(name, ...[0.5, 0.9, 1].map((share) => quantile(times, share).toFixed(0)));

const server = await new Server().start();
const browser = await launchChromium();
try {
  const all: number[] = [];
  printRow("click to new seed, ms", "median", "90%", "worst");
  for (const prompt of process.argv.length > 2 ? process.argv.slice(2) : PLACES) {
    const time = async (page: Page): Promise<void> => {
      all.push(...(await timeSeeds(page)));
      printTimes(prompt, all.slice(-TIMED));
    };
    await visit(browser, studioUrl(server, prompt), time, { viewport: WINDOW });
  }
  printTimes("all", all);
} finally {
  await Promise.all([browser.close(), server.close()]);
}

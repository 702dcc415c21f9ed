import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

/** Far above any step's time, even on a busy machine that draws in software. */
const PATIENCE_MS = 120_000;

export const WIDE = { width: 1280, height: 760 };
export const NARROW = { width: 390, height: 780 };

export interface VisitOptions extends BrowserContextOptions {
  /** Console errors that the test provokes. Chromium logs one for every 4xx or 5xx answer. */
  expectedErrors?: RegExp;
}

/** Without WebGL, flat pages are drawn several times faster. */
export function launchChromium({ webGl = true } = {}): Promise<Browser> {
  const executablePath = (process.env["PATH"] ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  assert(executablePath, "chromium is not on PATH: run scripts/install test");
  return chromium.launch({
    executablePath,
    args: webGl
      ? ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
      : ["--disable-gpu", "--disable-webgl"],
    timeout: PATIENCE_MS,
  });
}

/** With DIORAMA_SCREENSHOTS=FOLDER, saves what the page shows there. */
export async function shoot(page: Page, name: string): Promise<void> {
  const folder = process.env["DIORAMA_SCREENSHOTS"];
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: "disabled" });
}

/**
 * Opens `url` as a new user, with cookies and storage of their own, and runs `act`. It fails if the
 * page logs an error, throws, or asks anything of another origin. Nest two visits for two users.
 */
export async function visit(
  browser: Browser,
  url: string,
  act: (page: Page) => Promise<void>,
  { expectedErrors, ...options }: VisitOptions = {},
): Promise<void> {
  const context = await browser.newContext({ viewport: WIDE, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(Number(process.env["DIORAMA_PATIENCE_MS"] ?? PATIENCE_MS));
  const errors: string[] = [];
  context.on("weberror", (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
  context.on("console", (message) => {
    const text = `${message.text()} (${message.location().url})`;
    if (message.type() === "error" && !expectedErrors?.test(text)) errors.push(text);
  });
  context.on("request", (request) => {
    const asked = new URL(request.url());
    if (asked.protocol.startsWith("http") && asked.origin !== new URL(url).origin) {
      errors.push(`the page asked for ${asked.href}`);
    }
  });
  try {
    const page = await context.newPage();
    await page.goto(url);
    await act(page);
  } catch (failure) {
    for (const error of errors) console.error(`in the page: ${error}`);
    throw failure;
  } finally {
    await context.close();
  }
  assert.deepEqual(errors, []);
}

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";

/** Far above any step's time, even on a busy machine that draws in software. */
const PATIENCE_MS = 120_000;

export const WIDE = { width: 1280, height: 760 };
export const NARROW = { width: 390, height: 780 };
export const PHONES = [
  { width: 390, height: 844 },
  { width: 320, height: 568 },
  { width: 844, height: 390 },
];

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

/** Visits `url` on each of the phones, with touch. `size` is like "390x844", to name screenshots. */
export async function visitOnPhones(
  browser: Browser,
  url: string,
  act: (page: Page, size: string) => Promise<void>,
  options: VisitOptions = {},
): Promise<void> {
  for (const viewport of PHONES) {
    const phone = { viewport, hasTouch: true, isMobile: true, ...options };
    await visit(browser, url, (page) => act(page, `${viewport.width}x${viewport.height}`), phone);
  }
}

/**
 * Asserts that all that `controls` match is wholly on the screen and not covered, and that the page
 * does not scroll sideways. With `scroll`, each may first be scrolled to, as far as a finger can.
 */
export async function assertReachable(controls: Locator[], { scroll = false } = {}): Promise<void> {
  for (const control of controls) {
    await control.first().waitFor();
    const screen = control.page().viewportSize() ?? WIDE;
    const faults = await control.evaluateAll(
      (elements, { width, height, mayScroll }) =>
        elements.flatMap((element) => {
          const name = element.getAttribute("aria-label") ?? element.textContent;
          if (mayScroll) element.scrollIntoView({ block: "center", inline: "nearest" });
          for (let above = element.parentElement; above; above = above.parentElement) {
            const isRoot = above === document.documentElement;
            const styles = [above, ...(isRoot ? [document.body] : [])].map((one) =>
              getComputedStyle(one),
            );
            if (above.scrollTop > 0 && styles.some(({ overflowY }) => overflowY === "hidden")) {
              return `"${name}" is in a part that a finger cannot scroll`;
            }
          }
          if (document.documentElement.scrollWidth > width) return "the page scrolls sideways";
          const box = element.getBoundingClientRect();
          if (box.left < -1 || box.top < -1 || box.right > width + 1 || box.bottom > height + 1) {
            return `"${name}" runs off the screen`;
          }
          if (getComputedStyle(element).pointerEvents === "none") return [];
          const cover = [
            [0.5, 0.5],
            [0.15, 0.5],
            [0.85, 0.5],
            [0.5, 0.15],
            [0.5, 0.85],
          ]
            .map(([x = 0, y = 0]) =>
              document.elementFromPoint(box.x + x * box.width, box.y + y * box.height),
            )
            .find((top) => !element.contains(top));
          return cover === undefined
            ? []
            : `"${name}" lies behind <${cover?.localName} class="${cover?.getAttribute("class")}">`;
        }),
      { ...screen, mayScroll: scroll },
    );
    assert.deepEqual(faults, [], `at ${screen.width}x${screen.height}: ${faults.join("; ")}`);
  }
}

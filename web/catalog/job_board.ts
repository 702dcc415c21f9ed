import type { Job } from "@proto/gateway";

import { iconButton, REPEATS } from "../shell/controls";
import { fill, h } from "../shell/dom";
import { emptyState } from "../shell/states";
import { counted } from "../shell/words";
import { asked, note } from "./address";
import { hasEnded } from "./batches";
import { jobTile } from "./job_tile";

const JOBS_A_PAGE = 24;
const FILTERS = new Map<string, (job: Job) => boolean>([
  ["All", () => true],
  ["Done", ({ state }) => state === "DONE"],
  ["Waiting", (job) => !hasEnded(job)],
  ["Failed", ({ state }) => state === "FAILED"],
]);

/** Jobs as they change: their progress, and a page of them that can be filtered. */
export class JobBoard {
  private readonly jobs = new Map<string, Job>();
  /** Of the page that is shown, by id and state. */
  private tiles = new Map<string, HTMLElement>();
  private filter = FILTERS.has(asked("show")) ? asked("show") : "All";
  private page = (parseInt(asked("page")) || 1) - 1;
  private isDue = false;
  /** Those on the page. */
  shown: Job[] = [];

  private readonly summary = h("p", { class: "grow", role: "status" });
  private readonly bar = h("div", { class: "progress", "aria-hidden": true });
  private readonly cancel: HTMLElement | undefined;
  private readonly filters = [...FILTERS.keys()].map((name) => {
    const onclick = (): void => {
      this.filter = name;
      this.turnTo(0);
    };
    return h("button", { onclick }, name);
  });
  private readonly grid = h("div", { class: "jobs" });
  private readonly position = h("span", { class: "muted" });
  private readonly pager = h(
    "div",
    { class: "row pager" },
    iconButton("left", "Previous page", { ...REPEATS, onclick: () => this.turnTo(this.page - 1) }),
    this.position,
    iconButton("right", "Next page", { ...REPEATS, onclick: () => this.turnTo(this.page + 1) }),
  );
  readonly element: HTMLElement;

  constructor(jobs: Job[], cancel?: (waiting: Job[]) => unknown) {
    const onclick = () => cancel?.(this.waiting);
    this.cancel = cancel && h("button", { class: "danger", onclick }, "Cancel the rest");
    this.element = h(
      "div",
      { class: "stack" },
      h("div", { class: "row standing" }, this.summary, this.cancel),
      this.bar,
      h("div", { class: "row" }, h("div", { class: "segmented" }, this.filters)),
      this.grid,
      this.pager,
    );
    for (const job of jobs) this.jobs.set(job.id, job);
    this.draw();
  }

  get waiting(): Job[] {
    return [...this.jobs.values()].filter((job) => !hasEnded(job));
  }

  update(job: Job): void {
    const known = this.jobs.get(job.id);
    // An older answer may come after a newer one.
    if (known && (hasEnded(known) || known.state === job.state)) return;
    this.jobs.set(job.id, job);
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => this.draw());
  }

  private turnTo(page: number): void {
    this.page = page;
    this.draw();
    note({
      show: this.filter === "All" ? "" : this.filter,
      page: this.page > 0 ? String(this.page + 1) : "",
    });
  }

  private draw(): void {
    this.isDue = false;
    const all = [...this.jobs.values()];
    this.drawProgress(all);
    this.filters.forEach(
      (button) => (button.ariaPressed = `${button.textContent === this.filter}`),
    );

    const found = all.filter((job) => FILTERS.get(this.filter)?.(job));
    const pages = Math.ceil(found.length / JOBS_A_PAGE);
    this.page = Math.max(Math.min(this.page, pages - 1), 0);
    this.position.textContent = `Page ${this.page + 1} of ${pages}`;
    this.pager.hidden = pages < 2;
    this.shown = found.slice(this.page * JOBS_A_PAGE, (this.page + 1) * JOBS_A_PAGE);
    this.drawTiles();
  }

  private drawProgress(all: Job[]): void {
    const counts = (["DONE", "FAILED", "CANCELLED"] as const).map((state) => ({
      name: state.toLowerCase(),
      count: all.filter((job) => job.state === state).length,
    }));
    const waiting = this.waiting.length;
    const parts = [...counts, { name: "to go", count: waiting }].filter(({ count }) => count > 0);
    this.summary.textContent =
      `${counted(all.length, "job")}: ` +
      parts.map(({ name, count }) => `${count.toLocaleString("en")} ${name}`).join(", ");
    if (this.cancel) this.cancel.hidden = waiting === 0;
    fill(
      this.bar,
      counts.map(({ name, count }) =>
        h("i", { class: name, style: { width: `${(100 * count) / all.length}%` } }),
      ),
    );
  }

  /** A tile that has not changed stays where it is, with its picture and the focus. */
  private drawTiles(): void {
    const { grid } = this;
    this.tiles = new Map(
      this.shown.map((job) => {
        const key = `${job.id} ${job.state}`;
        return [key, this.tiles.get(key) ?? jobTile(job)];
      }),
    );
    const wanted: Element[] = [...this.tiles.values()];
    if (wanted.length === 0) wanted.push(emptyState("No job matches", "Try another filter."));
    for (const child of [...grid.children]) if (!wanted.includes(child)) child.remove();
    wanted.forEach((tile, i) => {
      if (grid.children[i] !== tile) grid.insertBefore(tile, grid.children[i] ?? null);
    });
  }
}

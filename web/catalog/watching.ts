// Filling a board with jobs, and keeping it up to date until they have all ended.

import type { Batch, Job } from "@proto/gateway";

import { events, post } from "../shell/api";
import { type Child, h } from "../shell/dom";
import { emptyState, toastError } from "../shell/states";
import { hasEnded, MOST_JOBS, readJob, readJobs } from "./batches";
import { JobBoard } from "./job_board";

const PAUSE_MS = 1000;
/** Each takes a call of its own. */
const MOST_SINGLE_JOBS = 240;

/** Calls `look` until no job waits. A failure is not shown: the page's banner says what it can. */
async function follow(board: JobBoard, signal: AbortSignal, look: () => Promise<void>) {
  while (!signal.aborted && board.waiting.length > 0) {
    await look().catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

async function readAgain(board: JobBoard, jobs: Job[], signal: AbortSignal): Promise<void> {
  for (const { id } of jobs.filter((job) => !hasEnded(job))) {
    const job = await readJob(id, signal);
    if (job) board.update(job);
  }
}

const expired = (): Child =>
  emptyState(
    "These jobs have expired",
    "The server keeps ended jobs for a day. Submit them again.",
  );

export async function watchBatch(id: string, signal: AbortSignal): Promise<Child> {
  const path = `/v1/batches/${encodeURIComponent(id)}`;
  const jobs = await readJobs({ batch: id }, signal);
  if (jobs.length === 0) return expired();
  const board = new JobBoard(jobs, () => post(`${path}/cancel`, {}).catch(toastError));
  void follow(board, signal, async () => {
    for await (const job of events<Job>(`${path}/events`, undefined, signal)) board.update(job);
  });
  // The stream tells only of ends, and not of starts.
  void follow(board, signal, () => readAgain(board, board.shown, signal));
  return board.element;
}

/** The jobs of every batch whose prompts have these words, the newest first. */
export async function watchSearch(words: string, signal: AbortSignal): Promise<Child> {
  const jobs = await readJobs({ words }, signal);
  if (jobs.length === 0)
    return emptyState("No job matches", "No batch has a prompt with those words.");
  const board = new JobBoard(jobs.sort((a, b) => Number(b.accepted_ms) - Number(a.accepted_ms)));
  void follow(board, signal, () => readAgain(board, board.shown, signal));
  return [
    jobs.length >= MOST_JOBS &&
      h("p", { class: "muted" }, "There may be newer ones than these. Add a word to find them."),
    board.element,
  ];
}

/** Jobs that came one at a time, as those of `diorama batch --server` do. `batches` are theirs. */
export async function watchSingleJobs(batches: Batch[], signal: AbortSignal): Promise<Child> {
  const newest = batches.slice(0, MOST_SINGLE_JOBS);
  const read = await Promise.all(newest.map(({ id }) => readJob(`${id}-0`, signal)));
  const jobs = read.flatMap((job) => job ?? []);
  if (jobs.length === 0) return expired();
  const cancel = (waiting: Job[]) =>
    Promise.all(waiting.map(({ id }) => post(`/v1/jobs/${id}/cancel`, {}))).catch(toastError);
  const board = new JobBoard(jobs, cancel);
  void follow(board, signal, () => readAgain(board, board.waiting, signal));
  return [
    batches.length > newest.length &&
      h("p", { class: "muted" }, `These are the newest ${newest.length}.`),
    board.element,
  ];
}

import type { Batch, Job, ListBatchesReply, ListJobsReply } from "@proto/gateway";

import { Code, get, isRefusal } from "../shell/api";

const LARGEST_PAGE = "1000";

export const hasEnded = ({ state }: Job): boolean => state !== "QUEUED" && state !== "RUNNING";

/** The server's batches. Each look reads on from the last page of the look before. */
export class Batches {
  private readonly known = new Map<string, Batch>();
  private lastPage = "";

  get newestFirst(): Batch[] {
    return [...this.known.values()].reverse();
  }

  /** Whether there are new ones. */
  async look(): Promise<boolean> {
    const before = this.known.size;
    for (let page_token = this.lastPage; ;) {
      const query = new URLSearchParams({ page_size: LARGEST_PAGE, page_token }).toString();
      const page = await get<ListBatchesReply>(`/v1/batches?${query}`);
      for (const batch of page.batches) this.known.set(batch.id, batch);
      if (!page.next_page_token) return this.known.size > before;
      this.lastPage = page_token = page.next_page_token;
    }
  }
}

/** As many as the largest batch has. */
export const MOST_JOBS = 10_000;

export async function readJobs(
  filter: { batch: string } | { words: string },
  signal: AbortSignal,
): Promise<Job[]> {
  const jobs: Job[] = [];
  let page_token = "";
  do {
    const query = new URLSearchParams({
      ...filter,
      page_size: LARGEST_PAGE,
      page_token,
    }).toString();
    const page = await get<ListJobsReply>(`/v1/jobs?${query}`, signal);
    jobs.push(...page.jobs);
    page_token = page.next_page_token;
  } while (page_token && jobs.length < MOST_JOBS);
  return jobs;
}

/** Nothing if it has expired. */
export async function readJob(id: string, signal?: AbortSignal): Promise<Job | undefined> {
  try {
    return await get<Job>(`/v1/jobs/${encodeURIComponent(id)}`, signal);
  } catch (error) {
    if (isRefusal(error, Code.notFound)) return undefined;
    throw error;
  }
}

import type { CrowdOverview, CrowdPlace } from "@proto/crowd";

export const API = "/v1/crowd";

/** What to say of a change. For a review, that may depend on its reply. */
export type Outcome = string | ((place: CrowdPlace) => string);

/** What each section of the page is given. */
export interface Desk {
  overview: CrowdOverview;
  /** What the address says after its "#", so that a reload or a link shows the same. */
  choice: URLSearchParams;
  /** Changes some of `choice`, and draws the page again. */
  choose: (changes: Record<string, string>) => void;
  /** Posts a change, says `done` or why it failed, and draws the page again. */
  change: (route: string, body: object, done: Outcome) => Promise<void>;
}

// The game moves in steps of one length, whatever the rate of frames.

export const STEP_MS = 8;
/** The same in seconds. */
export const STEP = STEP_MS / 1000;

const WAKE_MS = 30;
/** After a longer stall, as in a hidden tab, the rest of the time never passed. */
const LONGEST_CATCH_UP_MS = 400;

/** Something that takes time: each `yield` waits for the next step. */
export type Routine<Result = void> = Generator<void, Result, void>;

export function* pause(seconds: number): Routine {
  for (let left = seconds; left > 0; left -= STEP) yield;
}

/** Waits for a promise that never rejects. */
export function* until<Result>(promise: Promise<Result>): Routine<Result> {
  let settled: { result: Result } | undefined;
  void promise.then((result) => (settled = { result }));
  while (!settled) yield;
  return settled.result;
}

/** The share of the way to its aim that something covers in a step, at `rate` a second. */
export const easing = (rate: number): number => 1 - Math.exp(-rate * STEP);

export class Clock {
  private reached = performance.now();

  constructor(private readonly step: () => void) {
    window.setInterval(() => this.catchUp(), WAKE_MS);
  }

  /** Call it before a frame, and before a key takes effect, so that each sees the present. */
  catchUp(): void {
    const now = performance.now();
    this.reached = Math.max(this.reached, now - LONGEST_CATCH_UP_MS);
    while (this.reached + STEP_MS <= now) {
      this.reached += STEP_MS;
      this.step();
    }
  }
}

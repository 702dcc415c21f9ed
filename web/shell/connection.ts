const PROBE_INTERVAL_MS = 2000;
const SLOW_MS = 8000;

/**
 * Sends "lost" when a call cannot reach the server, and "restored" once it answers again. Sends
 * "slow" when a call has waited long, and "prompt" once none has.
 */
class Connection extends EventTarget {
  private probe: number | undefined;
  private readonly overdue = new Set<number>();

  get isLost(): boolean {
    return this.probe !== undefined;
  }

  /** Returns what to call when the wait is over. */
  noteWaiting(): () => void {
    const timer = window.setTimeout(() => {
      this.overdue.add(timer);
      this.dispatchEvent(new Event("slow"));
    }, SLOW_MS);
    return () => {
      window.clearTimeout(timer);
      if (this.overdue.delete(timer) && this.overdue.size === 0) {
        this.dispatchEvent(new Event("prompt"));
      }
    };
  }

  noteFailure(): void {
    if (this.isLost) return;
    this.probe = window.setInterval(() => {
      fetch("/healthz").then(
        () => this.noteAnswer(),
        () => undefined,
      );
    }, PROBE_INTERVAL_MS);
    this.dispatchEvent(new Event("lost"));
  }

  noteAnswer(): void {
    if (!this.isLost) return;
    window.clearInterval(this.probe);
    this.probe = undefined;
    this.dispatchEvent(new Event("restored"));
  }
}

export const connection = new Connection();

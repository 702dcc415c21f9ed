const PROBE_INTERVAL_MS = 2000;

/** Sends "lost" when a call cannot reach the server, and "restored" once it answers again. */
class Connection extends EventTarget {
  private probe: number | undefined;

  get isLost(): boolean {
    return this.probe !== undefined;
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

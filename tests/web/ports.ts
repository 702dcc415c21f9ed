import { createServer, type Server } from "node:net";

// As in tests/end_to_end/ports.py: below the range that the system gives out by itself, and the
// even port before each is its lock.
const FIRST_LOCK = 16_000;
const LAST_LOCK = 19_998;

function listen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const listener = createServer();
    listener.once("error", () => resolve(undefined));
    listener.listen(port, "127.0.0.1", () => resolve(listener));
  });
}

/** A port that is free, and that no other test takes until this process ends. */
export async function reservePort(): Promise<number> {
  for (let port = FIRST_LOCK; port <= LAST_LOCK; port += 2) {
    const lock = (await listen(port))?.unref();
    const probe = lock && (await listen(port + 1));
    if (probe === undefined) continue;
    await new Promise((resolve) => probe.close(resolve));
    return port + 1;
  }
  throw new Error("no ports are free");
}

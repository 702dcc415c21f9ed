import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { reservePort } from "./ports";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env["DIORAMA_BUILD"] ?? join(ROOT, "build");
export const DIORAMA = join(BUILD, "bin/diorama");

export interface ServerOptions {
  flags?: string[];
  /** With DIORAMA_HOME here, the server uses that home instead of an empty one. */
  env?: Record<string, string>;
}

/** A real `diorama serve` on loopback. */
export class Server {
  /** An empty folder, which goes when the server is closed. */
  readonly scratch = mkdtempSync(join(tmpdir(), "diorama-web-"));
  /** For running other commands on the same home. */
  readonly env: NodeJS.ProcessEnv;
  private address = "";
  private child: ChildProcess | undefined;

  constructor(private readonly options: ServerOptions = {}) {
    this.env = { ...process.env, DIORAMA_HOME: join(this.scratch, "home"), ...options.env };
    process.once("exit", () => this.child?.kill("SIGKILL"));
  }

  get url(): string {
    return `http://${this.address}`;
  }

  /** After `stop`, it starts again on the same port and home. */
  async start(): Promise<this> {
    this.address ||= `127.0.0.1:${await reservePort()}`;
    const flags = ["--http", this.address, "--grpc", "127.0.0.1:0", ...(this.options.flags ?? [])];
    const child = spawn(DIORAMA, ["serve", ...flags], {
      env: this.env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.child = child;
    await new Promise<void>((resolve, reject) => {
      let log = "";
      const read = (text: Buffer): void => {
        log += text.toString();
        if (!log.includes("HTTP on ")) return;
        child.stderr.off("data", read).resume();
        resolve();
      };
      child.stderr.on("data", read);
      child.once("error", reject);
      child.once("close", () => reject(new Error(`diorama serve ended:\n${log}`)));
    });
    return this;
  }

  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const child = this.child;
    this.child = undefined;
    if (child?.exitCode === null && child.kill(signal)) await once(child, "exit");
  }

  async close(): Promise<void> {
    await this.stop();
    rmSync(this.scratch, { recursive: true, force: true });
  }
}

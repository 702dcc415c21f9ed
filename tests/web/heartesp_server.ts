// What the tests of HeartESP ask of their server.

import { execFileSync } from "node:child_process";

import { DIORAMA, type Server } from "./server";

const AN_HOUR = 3600;

type Pace = Partial<Record<"wait" | "intro" | "round" | "reveal" | "coins" | "patience", number>>;

/** In seconds. What is left out never runs out, however slow the machine. */
export function paceFlags(pace: Pace): string[] {
  const whole = { wait: AN_HOUR, round: AN_HOUR, patience: AN_HOUR, ...pace };
  return Object.entries(whole).map(([part, seconds]) => `--game-${part}=${seconds}`);
}

/** The record of votes, as `diorama votes export` gives it: each row's cells by their columns. */
export function exportedVotes(server: Server): Record<string, string | undefined>[] {
  const csv = execFileSync(DIORAMA, ["votes", "export"], { env: server.env, stdio: "pipe" });
  const [columns = [], ...rows] = csv
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}

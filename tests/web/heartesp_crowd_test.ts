// 200 simulated players over HTTP, and a server that is killed while they vote.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { GameView } from "@proto/heartesp";

import { exportedVotes, paceFlags } from "./heartesp_server";
import { Server } from "./server";

const PLAYERS = 200;
const LABELS = ["on_top", "next_to", "far_from"];
const ROUNDS = LABELS.length;

const server = new Server({
  flags: [...paceFlags({ intro: 0.1, reveal: 0.1, coins: 0.1 }), `--new-players=${PLAYERS}`],
});
after(() => server.close());

function request(path: string, cookie: string, body?: object): Promise<Response> {
  return fetch(`${server.url}/v1/heartesp/${path}`, {
    method: body ? "POST" : "GET",
    headers: { cookie, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
}

/** As the page does, it asks until it is answered. */
async function insist(
  path: string,
  cookie: string,
  body?: object,
): Promise<{ view: GameView; cookie: string }> {
  for (;;) {
    const response = await request(path, cookie, body).catch(() => undefined);
    const text = await response?.text().catch(() => undefined);
    if (response && text !== undefined && ![429, 503].includes(response.status)) {
      assert(response.ok, text);
      return {
        view: JSON.parse(text) as GameView,
        cookie: response.headers.get("set-cookie") ?? "",
      };
    }
    await sleep(300);
  }
}

test("200 players at once lose no vote across a restart, and a vote sent twice counts once", async () => {
  await server.start();
  const accepted: string[] = [];
  let restarted: Promise<unknown> | undefined;

  const play = async (): Promise<GameView> => {
    const signedIn = await insist("player", "", {});
    assert.match(signedIn.cookie, /HttpOnly/);
    const cookie = signedIn.cookie.split(";")[0] ?? "";
    let { view } = await insist("games", cookie, {});
    const game = `games/${view.game}`;
    const until = async (isSo: () => boolean | undefined): Promise<void> => {
      while (!isSo()) ({ view } = await sleep(500).then(() => insist(game, cookie)));
    };
    for (const [round, label] of LABELS.entries()) {
      await until(() => view.rounds.length > round);
      await Promise.all([1, 2].map(() => insist(`${game}/answers`, cookie, { round, label })));
      const asked = view.rounds[round];
      accepted.push(
        [view.place, asked?.subject, asked?.object, cookie.split(".")[1], label].join(),
      );
      if (accepted.length === (PLAYERS * ROUNDS) / 2)
        restarted = server.stop("SIGKILL").then(() => server.start());
    }
    await until(() => view.rounds[ROUNDS - 1]?.decided);
    return view;
  };
  const games = await Promise.all(Array.from({ length: PLAYERS }, play));
  assert(await restarted);

  assert.equal(new Set(games.map((view) => view.game)).size, PLAYERS / 2);
  for (const view of games) assert.equal(view.feathers, ROUNDS);
  const recorded = exportedVotes(server).map((vote) =>
    ["place", "subject", "object", "worker", "label"].map((column) => vote[column]).join(),
  );
  assert.deepEqual(recorded.sort(), accepted.sort());
});

test("a made-up cookie opens nothing, and new players from one address are limited", async () => {
  const strict = await new Server({ flags: ["--new-players=1"] }).start();
  try {
    const post = (path: string, cookie = ""): Promise<Response> =>
      fetch(`${strict.url}/v1/heartesp/${path}`, {
        method: "POST",
        headers: { cookie },
        body: "{}",
      });
    assert.equal((await post("games", "heartesp=1.me.signed")).status, 403);
    assert.equal((await post("player")).status, 200);
    const refusal = await post("player");
    assert.equal(refusal.status, 429);
    assert(Number(refusal.headers.get("retry-after")) > 0);
  } finally {
    await strict.close();
  }
});

// One game as the server has it. The server keeps time and score, so this only asks and tells.

import type { GameView, JoinGameRequest, Player, RearrangedRoom } from "@proto/heartesp";

import { ApiError, Code, get, post } from "../shell/api";

export const API = "/v1/heartesp";

const PHASES = ["WAITING", "INTRO", "QUESTION", "REVEAL", "COINS", "OVER"];
// Between looks: when nothing but the clock can end the phase, and when the partner can.
const SLOW_LOOK_MS = 900;
const QUICK_LOOK_MS = 200;
const RETRY_MS = 500;
// Less than the server waits for a silent player, so that one lost request costs nobody their seat.
const TIMEOUT_MS = 5000;

/** It only grows as a game goes on, so an answer that was overtaken can be told. */
export function progress(view: GameView): number {
  return view.rounds.length * PHASES.length + PHASES.indexOf(view.phase);
}

/** Whether no question is left, though coins may be. */
function isDecided({ rounds, most_rounds, lives }: GameView): boolean {
  return lives === 0 || (rounds[most_rounds - 1]?.decided ?? false);
}

function isPassing(error: unknown): boolean {
  if (!(error instanceof ApiError)) return true;
  const lasting: number[] = [
    Code.invalidArgument,
    Code.notFound,
    Code.permissionDenied,
    Code.failedPrecondition,
  ];
  return !lasting.includes(error.code);
}

function pauseAfter(view: GameView): number {
  const onPartner = view.phase === "QUESTION" && view.rounds.at(-1)?.your_label !== "";
  const pause = onPartner || view.phase === "WAITING" ? QUICK_LOOK_MS : SLOW_LOOK_MS;
  return Math.max(0, Math.min(pause, view.phase_ms - view.elapsed_ms));
}

export function joinGame(
  request: Partial<JoinGameRequest>,
  signal?: AbortSignal,
): Promise<GameView> {
  return post<GameView, JoinGameRequest>(`${API}/games`, request, signal);
}

export class Match {
  readonly path: string;
  private timer = 0;
  private stopped = false;

  constructor(
    private view: GameView,
    private readonly onView: (view: GameView) => void,
    private readonly onLost: (error: unknown) => void,
    /** A look has failed, and another will follow. */
    private readonly onStall: () => void,
  ) {
    this.path = `${API}/games/${view.game}`;
  }

  start(): void {
    this.take(this.view);
  }

  /** It is sent until it arrives, which is safe: the server counts it once. */
  answer(round: number, label: string): void {
    void this.call((signal) => post(`${this.path}/answers`, { round, label }, signal), true);
  }

  catchCoin(round: number, coin: number): void {
    void this.call((signal) => post(`${this.path}/coins`, { round, coin }, signal), false);
  }

  stopWaiting(): void {
    void this.call((signal) => joinGame({ alone: true }, signal), false);
  }

  /** The game's end, if only coins were left. */
  async quit(): Promise<GameView | undefined> {
    this.stop();
    await post<Player>(`${this.path}/quit`, {});
    return isDecided(this.view) ? get<GameView>(this.path) : undefined;
  }

  room(): Promise<RearrangedRoom> {
    return get<RearrangedRoom>(`${this.path}/room`);
  }

  private stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private take(view: GameView): void {
    if (this.stopped) return;
    const isNews = progress(view) >= progress(this.view) && view.points >= this.view.points;
    if (isNews) this.view = view;
    this.lookIn(pauseAfter(this.view));
    if (this.view.phase === "OVER") this.stop();
    if (isNews) this.onView(view);
  }

  private lookIn(pause: number): void {
    clearTimeout(this.timer);
    if (!this.stopped) this.timer = window.setTimeout(() => void this.look(), pause);
  }

  private async look(): Promise<void> {
    try {
      this.take(await get<GameView>(this.path, AbortSignal.timeout(TIMEOUT_MS)));
    } catch (error) {
      if (isPassing(error)) {
        this.onStall();
        return this.lookIn(RETRY_MS);
      }
      if (!this.stopped) this.onLost(error);
      this.stop();
    }
  }

  /** A refusal needs no word of its own: the next look shows what the game made of it. */
  private async call(
    send: (signal: AbortSignal) => Promise<GameView>,
    insist: boolean,
  ): Promise<void> {
    while (!this.stopped) {
      try {
        return this.take(await send(AbortSignal.timeout(TIMEOUT_MS)));
      } catch (error) {
        if (!insist || !isPassing(error)) return;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}

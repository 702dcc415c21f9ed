// Which screen shows: the title, a game, or its ending.

import type { GameView, Lobby, Player, SignInRequest } from "@proto/heartesp";

import { get, post } from "../shell/api";
import { h, main } from "../shell/dom";
import { errorState, toastError } from "../shell/states";
import { scatter } from "./art";
import { endingScreen } from "./ending";
import { API, joinGame, Match } from "./match";
import { PlayScreen } from "./play/screen";
import { chime } from "./sound";
import { titleScreen } from "./title";

/** The game that this tab last showed, so that its ending survives a reload but not a week. */
const SHOWN_GAME = "heartesp.game";

/** A new screen takes no taps for this long: they were meant for the one before. */
const SETTLE_MS = 400;

/** The tabs of a browser are one player, and tell each other which game they show. */
const tabs = new BroadcastChannel("heartesp");
const place = new URLSearchParams(location.search).get("place") ?? "";
let screen: HTMLElement = h("div");
let playing: PlayScreen | undefined;

function show(next: HTMLElement): void {
  screen.replaceWith(next);
  screen = next;
  next.classList.add("settling");
  setTimeout(() => next.classList.remove("settling"), SETTLE_MS);
  if (next !== playing?.element) playing = undefined;
  next.querySelector<HTMLElement>("[data-focus]")?.focus({ preventScroll: true });
}

async function start(nickname: string): Promise<void> {
  await post<Player, SignInRequest>(`${API}/player`, { nickname });
  play(await joinGame({ place }));
}

function play(first: GameView): void {
  sessionStorage.setItem(SHOWN_GAME, first.game);
  const onView = (view: GameView): void => {
    if (view.phase === "OVER") return void end(view, match);
    table.show(view);
    if (screen !== table.element) show(table.element);
  };
  const onLost = (error: unknown): void => {
    toastError(error);
    void open({ resume: false });
  };
  const leave = async (): Promise<void> => {
    table.element.inert = true;
    const last = await match.quit().catch(toastError);
    await (last ? end(last, match) : open({ resume: false }));
  };
  const match = new Match(first, onView, onLost, () => table.showStall());
  const table = new PlayScreen(match, leave);
  playing = table;
  match.start();
  tabs.onmessage = ({ data }: MessageEvent<{ game: string; isReply: boolean }>) => {
    if (data.game !== first.game || playing !== table) return;
    table.showOtherTab();
    if (!data.isReply) tabs.postMessage({ game: first.game, isReply: true });
  };
  tabs.postMessage({ game: first.game, isReply: false });
}

async function end(view: GameView, match: Match): Promise<void> {
  const lobby = await get<Lobby>(`${API}/lobby`).catch(() => undefined);
  if (view.spell_broken) chime("win");
  let starting = false;
  const playAgain = async (): Promise<void> => {
    if (starting) return;
    starting = true;
    await start("").catch(toastError);
    starting = false;
  };
  const goHome = (): Promise<void> => open({ resume: false });
  show(endingScreen(view, lobby, { room: () => match.room(), playAgain, goHome }));
}

async function open({ resume }: { resume: boolean }): Promise<void> {
  if (!resume) sessionStorage.removeItem(SHOWN_GAME);
  try {
    let lobby = await get<Lobby>(`${API}/lobby`);
    const game = resume && lobby.player?.game;
    const view = game
      ? await get<GameView>(`${API}/games/${game}`).catch(() => undefined)
      : undefined;
    if (view && (view.phase !== "OVER" || sessionStorage.getItem(SHOWN_GAME) === game))
      return play(view);
    // That look has counted a game that ended while the player was away.
    if (view) lobby = await get<Lobby>(`${API}/lobby`);
    show(titleScreen(lobby, start));
  } catch (error) {
    show(
      h(
        "div",
        { class: "screen trouble" },
        h(
          "div",
          { class: "panel" },
          errorState(error, () => open({ resume })),
        ),
      ),
    );
  }
}

main().append(scatter("fireflies", 14), screen);
addEventListener("keydown", (event) => playing?.onKey(event));
void open({ resume: true });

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

const place = new URLSearchParams(location.search).get("place") ?? "";
let screen: HTMLElement = h("div");
let playing: PlayScreen | undefined;

function show(next: HTMLElement): void {
  screen.replaceWith(next);
  screen = next;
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
  const leave = (): void =>
    void match
      .quit()
      .catch(toastError)
      .then(() => open({ resume: false }));
  const match = new Match(first, onView, onLost);
  const table = new PlayScreen(match, leave);
  playing = table;
  match.start();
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
    const lobby = await get<Lobby>(`${API}/lobby`);
    const game = resume && lobby.player?.game;
    const view = game
      ? await get<GameView>(`${API}/games/${game}`).catch(() => undefined)
      : undefined;
    if (view && (view.phase !== "OVER" || sessionStorage.getItem(SHOWN_GAME) === game)) play(view);
    else show(titleScreen(lobby, start));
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

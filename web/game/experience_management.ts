// The paper's experience-management interface: state in, the player's actions out, and the plan's
// steps to the characters. The mediator has the last word.

import type {
  Answer,
  CreateSessionRequest,
  LoadSessionRequest,
  SavedSession,
  Session,
  Story,
  StoryEvent,
  StoryStep,
  Turn,
  TurnReply,
} from "@proto/mediator";
import type { Staging } from "@proto/staging";
import type { World } from "@proto/world";

import { ApiError, Code, get, post, type Sparse } from "../shell/api";
import { toastError } from "../shell/states";
import { wordsOf } from "./story/facts";
import { StoryState } from "./story/story_state";

const SESSIONS = "/v1/sessions";
const KEPT_TURNS = 50;
/** After the first of these, play stops and the player is told. After the second, it asks again. */
const LATE_MS = 1500;
const PATIENCE_MS = 6000;
const RETRY_MS = 2000;
/** The turn may have been taken or not. A proxy's own errors are unknown. */
const NO_ANSWER: number[] = [Code.unavailable, Code.deadlineExceeded, Code.unknown];

export class ExperienceManagement {
  /** The mediator's state, less the commands that characters are still carrying out. */
  shown: StoryState;
  /** Those commands, oldest first. */
  commands: StoryEvent[] = [];
  /** The latest turns, oldest first. */
  turns: Turn[] = [];
  isAsking = false;
  /** The answer is overdue. */
  isLate = false;
  onLate: () => void = () => undefined;
  /** `cause` is the one step that made the change. With none, anything may have changed. */
  onChange: (cause?: StoryEvent) => void = () => undefined;
  /** Called for each turn, before its change shows. */
  onTurn: (turn: Turn) => void = () => undefined;
  /** Called once the session has changed, and the change shows. */
  onAdvance: () => void = () => undefined;
  /** Called for typed words that are no step, and for a wrong guess. */
  onAnswer: (answer: Answer) => void = () => undefined;
  private readonly tellings = new WeakMap<StoryEvent, string>();
  /** What was last looked at. */
  private it = "";
  private isClosed = false;
  private readonly locations: Set<string>;

  /** `staging` is the story's own, which the mediator tells it from. */
  static async begin(
    story: Sparse<Story>,
    world: World,
    staging: Sparse<Staging>,
  ): Promise<ExperienceManagement> {
    const { at, has, on, in: inside, closed, between } = world.staging?.predicates ?? {};
    const sight = { at, has, on, in: inside, closed, between };
    const settings = {
      player: world.player,
      policies: world.staging?.campaign?.policies,
      sight,
      staging,
    };
    const reply = await post<TurnReply, CreateSessionRequest>(SESSIONS, { story, settings });
    return new ExperienceManagement(world, reply.session as Session, reply.warnings);
  }

  static async resume(
    kept: SavedSession,
    world: World,
    staging: Sparse<Staging>,
  ): Promise<ExperienceManagement> {
    // A game that was kept before stories were told has no staging.
    const saved = {
      ...kept,
      settings: { ...kept.settings, staging: kept.settings?.staging ?? staging },
    };
    const reply = await post<TurnReply, LoadSessionRequest>(`${SESSIONS}/load`, { saved });
    return new ExperienceManagement(world, reply.session as Session, reply.warnings);
  }

  static save(id: string): Promise<SavedSession> {
    return get(`${SESSIONS}/${id}/save`);
  }

  private constructor(
    private readonly world: World,
    public session: Session,
    readonly warnings: string[],
  ) {
    this.locations = new Set(world.areas.map(({ name }) => name));
    this.shown = new StoryState(session.state, world);
  }

  /** Where the mediator has the player. */
  get location(): string {
    return this.session.observation?.location ?? "";
  }

  /**
   * What the player may do, the harmless first, but for what needs a thing that a character has yet
   * to deal with.
   */
  get actions(): StoryStep[] {
    const changing = this.commands.flatMap(({ added, removed }) => [...added, ...removed]);
    const unsettled = new Set(changing.flatMap((fact) => wordsOf(fact).slice(1)));
    const order = this.session.view?.choices.map(({ action }) => action) ?? [];
    return [...this.session.actions, ...this.wrongGuesses]
      .filter(
        (action) =>
          action.destination || !this.thingsIn(action).some((name) => unsettled.has(name)),
      )
      .sort((a, b) => order.indexOf(a.text) - order.indexOf(b.text));
  }

  /** "Give the matches to Osk" */
  labelOf({ text, name }: StoryStep): string {
    return this.session.view?.choices.find(({ action }) => action === text)?.text ?? name;
  }

  isHarmful({ text }: StoryStep): boolean {
    return (
      this.session.view?.choices.some(({ action, harmful }) => harmful && action === text) ?? false
    );
  }

  /** What the player saw of a command, in prose. */
  tellingOf(command: StoryEvent): string {
    return this.tellings.get(command) ?? "";
  }

  /** The commands that no earlier one must come before. */
  get readyCommands(): StoryEvent[] {
    const taken = new Set<string>();
    return this.commands.filter(({ step }) => {
      const things = step ? this.thingsIn(step) : [];
      const isReady = !things.some((name) => taken.has(name));
      for (const name of things) taken.add(name);
      return isReady;
    });
  }

  /** A character has carried out a command, so its effects now show. */
  finish(command: StoryEvent): void {
    if (!this.commands.includes(command)) return;
    this.commands = this.commands.filter((other) => other !== command);
    this.show(command);
  }

  /** These five answer with nothing if no turn was taken, and the player has then been told. */
  act(action: string): Promise<Turn | undefined> {
    return this.change("act", { action });
  }

  type(words: string): Promise<Turn | undefined> {
    return this.change("act", { words, it: this.it });
  }

  toggle(facts: string[]): Promise<Turn | undefined> {
    return this.change("toggle", { facts });
  }

  undo(): Promise<Turn | undefined> {
    return this.change("undo");
  }

  restart(): Promise<Turn | undefined> {
    return this.change("restart");
  }

  save(): Promise<SavedSession> {
    return ExperienceManagement.save(this.session.id);
  }

  /** Its level is left, so it stops asking and tells nobody of an answer. */
  close(): void {
    this.isClosed = true;
    this.onAnswer = this.onChange = this.onTurn = this.onLate = this.onAdvance = () => undefined;
  }

  /** The choices that only a secret bars. Without them, the one that is left would give it away. */
  private get wrongGuesses(): StoryStep[] {
    const { actions, player, view } = this.session;
    return (view?.choices ?? [])
      .filter(({ action }) => !actions.some(({ text }) => text === action))
      .map(({ action: text }) => {
        const [name = "", ...objects] = wordsOf(text);
        const step = { text, name, arguments: objects, actor: player, destination: "" };
        return { ...step, action_class: "CLASS_UNSPECIFIED", reason: undefined };
      });
  }

  private get path(): string {
    return `${SESSIONS}/${this.session.id}`;
  }

  private thingsIn(step: StoryStep): string[] {
    return step.arguments.filter((name) => name !== this.world.player && !this.locations.has(name));
  }

  private async change(verb: string, body: object = {}): Promise<Turn | undefined> {
    if (this.isAsking) return undefined;
    this.isAsking = true;
    const late = window.setTimeout(() => this.setLate(true), LATE_MS);
    try {
      const request = {
        ...body,
        if_version: this.session.version,
        idempotency_key: crypto.getRandomValues(new Uint32Array(4)).join("-"),
      };
      const { turn, session, answer } = await this.insist(verb, request);
      this.it = answer ? answer.it || this.it : "";
      if (answer) this.onAnswer(answer);
      if (turn && session) this.take(turn, session);
      return turn;
    } catch (error) {
      if (this.isClosed) return undefined;
      toastError(error);
      await this.catchUp();
      return undefined;
    } finally {
      window.clearTimeout(late);
      this.isAsking = false;
      this.setLate(false);
    }
  }

  /** Asks until it is answered. The request's key sees to it that the turn is taken once. */
  private async insist(verb: string, request: object): Promise<TurnReply> {
    for (let tries = 1; ; tries++) {
      const patience = AbortSignal.timeout(PATIENCE_MS * tries);
      try {
        return await post<TurnReply>(`${this.path}/${verb}`, request, patience);
      } catch (error) {
        const isUnanswered = error instanceof ApiError && NO_ANSWER.includes(error.code);
        if (this.isClosed || !(isUnanswered || patience.aborted)) throw error;
        if (isUnanswered) await new Promise((done) => window.setTimeout(done, RETRY_MS));
      }
    }
  }

  private setLate(isLate: boolean): void {
    this.isLate = isLate;
    this.onLate();
  }

  private take(turn: Turn, session: Session): void {
    this.session = session;
    this.turns = [...this.turns, turn].slice(-KEPT_TURNS);
    turn.commands.forEach((command, i) =>
      this.tellings.set(command, turn.telling?.commands[i] ?? ""),
    );
    const followsOn = (turn.kind === "ACT" || turn.kind === "WAIT") && !turn.revision;
    this.commands = [...(followsOn ? this.commands : []), ...turn.commands];
    const nothing = { step: undefined, added: [], removed: [], observed: true };
    this.onTurn(turn);
    this.show(followsOn ? (turn.outcome ?? nothing) : undefined);
    this.onAdvance();
  }

  /** Another client may have taken a turn. */
  private async catchUp(): Promise<void> {
    const session = await get<Session>(this.path).catch(() => this.session);
    if (session.version === this.session.version) return;
    this.session = session;
    this.commands = [];
    this.show();
    this.onAdvance();
  }

  private show(cause?: StoryEvent): void {
    const facts = new Set(this.session.state);
    for (const { added, removed } of this.commands.toReversed()) {
      for (const fact of added) facts.delete(fact);
      for (const fact of removed) facts.add(fact);
    }
    this.shown = new StoryState(facts, this.world);
    this.onChange(cause);
  }
}

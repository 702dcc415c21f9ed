// The HTTP API. Bodies are the protobuf messages as JSON, whose types are in "@proto/NAME".

import { EventSourceParserStream } from "eventsource-parser/stream";

import { connection } from "./connection";
import { signInAfterRefusal, signIns } from "./token";

const LONGEST_SILENCE_S = 60;

/** A message as a request may give it: with any field left out. */
export type Sparse<T> = T extends readonly (infer Item)[]
  ? Sparse<Item>[]
  : T extends object
    ? { [Field in keyof T]?: Sparse<T[Field]> }
    : T;

/** The gRPC status codes that pages tell apart. */
export const Code = {
  unknown: 2,
  invalidArgument: 3,
  deadlineExceeded: 4,
  notFound: 5,
  permissionDenied: 7,
  resourceExhausted: 8,
  failedPrecondition: 9,
  unavailable: 14,
  unauthenticated: 16,
} as const;

export class ApiError extends Error {
  constructor(
    readonly code: number,
    message: string,
    /** No answer came at all. */
    readonly offline = false,
  ) {
    super(message);
  }
}

export function isRefusal(error: unknown, code: number): error is ApiError {
  return error instanceof ApiError && error.code === code;
}

/** Whether the call was ended by its own AbortSignal, which is nothing to tell the user. */
export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

function errorIn(text: string, otherwise: string): ApiError {
  try {
    const { code, message } = JSON.parse(text) as { code?: number; message?: string };
    return new ApiError(code ?? Code.unknown, message ?? otherwise);
  } catch {
    return new ApiError(Code.unknown, otherwise);
  }
}

/** Turns the failure of a fetch, or of an import, into an ApiError and the offline banner. */
async function reaching<T>(transfer: Promise<T>): Promise<T> {
  try {
    return await transfer;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    connection.noteFailure();
    throw new ApiError(Code.unavailable, "the server is out of reach", true);
  }
}

/** The same, and it fails if the transfer hangs. `giveUp` then frees what the transfer holds. */
export async function overNetwork<T>(transfer: Promise<T>, giveUp?: () => unknown): Promise<T> {
  const stopWaiting = connection.noteWaiting();
  let timer: number | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = window.setTimeout(() => {
      const message = `the server did not answer for ${LONGEST_SILENCE_S} seconds; try again`;
      reject(new ApiError(Code.deadlineExceeded, message));
      giveUp?.();
    }, LONGEST_SILENCE_S * 1000);
  });
  try {
    return await Promise.race([silence, reaching(transfer)]);
  } finally {
    window.clearTimeout(timer);
    stopWaiting();
  }
}

/** It is read piece by piece, so that a slow line is not taken for a hang. */
async function bodyOf(response: Response): Promise<Blob> {
  const pieces: BlobPart[] = [];
  const reader = response.body?.getReader();
  while (reader) {
    const { done, value } = await overNetwork(reader.read(), () => reader.cancel());
    if (done) break;
    pieces.push(value);
  }
  return new Blob(pieces, { type: response.headers.get("Content-Type") ?? "" });
}

const textOf = async (response: Response): Promise<string> => (await bodyOf(response)).text();

/** A GET, or with a body a POST. If the server wants a token, the user is asked for one. */
async function send(path: string, body: unknown, signal?: AbortSignal): Promise<Response> {
  const signInsBefore = signIns;
  const headers = new Headers(body === undefined ? {} : { "Content-Type": "application/json" });
  const method = body === undefined ? "GET" : "POST";
  const hung = new AbortController();
  const ended = AbortSignal.any(signal ? [signal, hung.signal] : [hung.signal]);
  const response = await overNetwork(
    fetch(path, { method, headers, body: JSON.stringify(body), signal: ended }),
    () => hung.abort(),
  );
  connection.noteAnswer();
  if (response.ok) return response;
  if (response.status === 401) {
    if (signIns !== signInsBefore || (await signInAfterRefusal())) return send(path, body, signal);
    throw new ApiError(
      Code.unauthenticated,
      "ask whoever runs this server for a token, and sign in",
    );
  }
  throw errorIn(await textOf(response), `the server answered ${response.status}`);
}

async function call<Reply>(path: string, body: unknown, signal?: AbortSignal): Promise<Reply> {
  const text = await textOf(await send(path, body, signal));
  signal?.throwIfAborted();
  return JSON.parse(text) as Reply;
}

/** These throw an ApiError, unless they are aborted. */
export function get<Reply>(path: string, signal?: AbortSignal): Promise<Reply> {
  return call(path, undefined, signal);
}

export function post<Reply, Request = object>(
  path: string,
  body: Sparse<Request>,
  signal?: AbortSignal,
): Promise<Reply> {
  return call(path, body, signal);
}

/** A file. Use it for pictures too: an <img> that is refused cannot ask for a token. */
export async function download(path: string, body?: object, signal?: AbortSignal): Promise<Blob> {
  return bodyOf(await send(path, body, signal));
}

/** The messages of a stream of server-sent events: `for await (const job of events<Job>(…))`. */
export async function* events<Message>(
  path: string,
  body?: object,
  signal?: AbortSignal,
): AsyncGenerator<Message> {
  const stream = (await send(path, body, signal)).body;
  if (!stream) return;
  const reader = stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (;;) {
      // A stream is silent for as long as nothing happens.
      const { done, value } = await reaching(reader.read());
      if (done) return;
      if (value.event === "error") throw errorIn(value.data, "the stream failed");
      yield JSON.parse(value.data) as Message;
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

/** A file as an EncodedFile. */
export async function encoded(file: File): Promise<{ name: string; content: string }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, content };
}

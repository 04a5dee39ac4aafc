import { type Info, urlOf } from "./api";

/** The server is gone, hangs or is busy, so the same request may succeed later. */
export class Outage extends Error {}

/** The server's answer is no, and would be again. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const PATIENCE_MS = 5000;
const RETRY_MS = 1500;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** A slow request may take its time, for as long as the server shows that it is alive. */
function watchForHang(request: AbortController): number {
  const giveUp = (): void => request.abort(new Outage("The server does not answer."));
  return setInterval(() => fetch(urlOf("health"), { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(giveUp), PATIENCE_MS);
}

/** Rejects with an `Outage` or a `Refusal`. */
export async function ask<Body>(url: string, request = new AbortController()): Promise<Body> {
  const watch = watchForHang(request);
  const reply = await fetch(url, { signal: request.signal })
    .then((response) => response.json())
    .catch((error) => Promise.reject(error instanceof Outage ? error : new Outage("The server cannot be reached.")))
    .finally(() => clearInterval(watch));
  if (reply.code === "Ok") return reply;
  throw reply.code === "Overloaded" ? new Outage("The server is busy.") : new Refusal(reply.code, reply.message);
}

/** Asks until the server is back, which may be with another map. */
export async function awaitReturn(): Promise<Info> {
  for (;;) {
    await sleep(RETRY_MS);
    const info = await ask<Info>(urlOf("info")).catch(() => undefined);
    if (info) return info;
  }
}

/** The replies to the requests that the page wants now. None is sent twice for as long as it stays wanted. */
export class Replies {
  private readonly requests = new Map<string, { controller: AbortController; outcome?: unknown }>();

  constructor(private readonly onOutcome: (outcome: unknown) => void) {}

  want(urls: string[]): void {
    for (const url of this.requests.keys()) if (!urls.includes(url)) this.forget(url);
    for (const url of urls) if (!this.requests.has(url)) void this.send(url);
  }

  /** The reply or the error. Nothing while the request is under way. */
  outcomeOf<Body>(url: string): Body | Error | undefined {
    return this.requests.get(url)?.outcome as Body | Error | undefined;
  }

  forgetErrors(): void {
    for (const [url, { outcome }] of this.requests) if (outcome instanceof Error) this.forget(url);
  }

  private forget(url: string): void {
    this.requests.get(url)?.controller.abort();
    this.requests.delete(url);
  }

  private async send(url: string): Promise<void> {
    const request = { controller: new AbortController(), outcome: undefined as unknown };
    this.requests.set(url, request);
    request.outcome = await ask(url, request.controller).catch((error: Error) => error);
    if (this.requests.get(url) === request) this.onOutcome(request.outcome);
  }
}

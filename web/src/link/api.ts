/** A failed request, with a sentence to show. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** A move that fails like this may have been stored, or may work in a moment. */
  get unanswered() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

export interface Request {
  key?: string;
  body?: object;
  method?: "DELETE";
  /** The answer is text, and not JSON. */
  text?: boolean;
  /** The answer is a file, which may be longer than a string can be. */
  file?: boolean;
  /** A move's `Idempotency-Key`, from a caller that keeps it through a reload. */
  secret?: string;
}

/** Shows the server that a request is from its own page, whatever a proxy does to `Host`. */
export const OUR_PAGE = { "Ninthbox-Page": "1" };

const RETRY_MS = [300, 1000, 2000, 4000];
const ANSWER_MS = 10_000;
const SAME_MOVE_MS = 5 * 60 * 1000;

/** The last move, until it is answered. Pressing its button again is one more try of it. */
let lastMove: { route: string; secret: string; at: number } | undefined;

export function newSecret() {
  // `crypto.randomUUID` is missing on a plain-HTTP LAN address.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Call the HTTP API: by default a POST when there is a body, else a GET. */
export async function api<T>(path: string, request: Request = {}): Promise<T> {
  const method = request.method ?? (request.body ? "POST" : "GET");
  if (method === "GET") return fetchOnce(method, path, request);
  const route = `${method} ${path}`;
  if (lastMove?.route !== route || Date.now() - lastMove.at > SAME_MOVE_MS) {
    lastMove = { route, secret: newSecret(), at: Date.now() };
  }
  const move = lastMove;
  const answered = () => {
    if (lastMove === move) lastMove = undefined;
  };
  for (let tries = 0; ; tries += 1) {
    try {
      const answer = await fetchOnce<T>(method, path, { secret: move.secret, ...request });
      answered();
      return answer;
    } catch (error) {
      const { unanswered } = error as ApiError;
      if (!unanswered) answered();
      if (!unanswered || tries === RETRY_MS.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS[tries]));
    }
  }
}

async function fetchOnce<T>(method: string, path: string, request: Request): Promise<T> {
  const { key, body, text, secret } = request;
  const isFile = body instanceof Blob;
  let response: Response;
  try {
    response = await fetch(`/api${path}`, {
      method,
      headers: {
        ...OUR_PAGE,
        ...(key && { Authorization: `Bearer ${encodeURIComponent(key)}` }),
        ...(secret && { "Idempotency-Key": `"${secret}"` }),
      },
      body: isFile ? body : body && JSON.stringify(body),
      // A file takes as long as it takes.
      signal: secret && !isFile ? AbortSignal.timeout(ANSWER_MS) : undefined,
    });
    if (response.ok && request.file) return (await response.blob()) as T;
    if (response.ok) return await (text ? response.text() : response.json());
  } catch {
    throw new ApiError("The server cannot be reached. Check your connection.", 0);
  }
  const refusal = await response.json().catch(() => undefined);
  const isOurs = typeof refusal?.code === "string" && typeof refusal.message === "string";
  throw new ApiError(isOurs ? refusal.message : proxyFault(response.status), response.status);
}

/** What an error page means when it is a proxy's, and not the server's own answer. */
export function proxyFault(status: number) {
  if (status === 413) {
    return "That is too large for the proxy in front of this server. Ask the host to raise its limit on uploads.";
  }
  if (status === 502 || status === 503) {
    return "The proxy in front of this server cannot reach it. The server may be restarting.";
  }
  if (status === 504) return "The proxy in front of this server gave up waiting for it.";
  return `Something in front of this server, such as a proxy, answered with error ${status}.`;
}

/** A failed request, with a sentence to show. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export interface Request {
  key?: string;
  body?: object;
  method?: "DELETE";
  /** The answer is text, and not JSON. */
  text?: boolean;
}

/** Call the HTTP API: by default a POST when there is a body, else a GET. */
export async function api<T>(path: string, { key, body, method, text }: Request = {}): Promise<T> {
  let response: Response;
  let answer: T & { message: string };
  try {
    response = await fetch(`/api${path}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers: key ? { Authorization: `Bearer ${encodeURIComponent(key)}` } : {},
      body: body instanceof Blob ? body : body && JSON.stringify(body),
    });
    answer = await (text && response.ok ? response.text() : response.json());
  } catch {
    throw new ApiError("The server cannot be reached. Check your connection.", 0);
  }
  if (!response.ok) throw new ApiError(answer.message, response.status);
  return answer;
}

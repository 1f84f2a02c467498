import { XHR } from "socket.io-client";

/**
 * Long-polling that gives up its requests when it closes. Engine.IO leaves them waiting, and on a
 * dead line each would tie up one of the few connections that a browser makes to a server.
 */
export class Polling extends XHR {
  private unanswered = new Set<XMLHttpRequest>();

  override request(options?: Record<string, unknown>) {
    const request = super.request(options);
    // Engine.IO's own `abort` only stops listening.
    const { _xhr: xhr } = request as unknown as { _xhr: XMLHttpRequest };
    this.unanswered.add(xhr);
    xhr.addEventListener("loadend", () => this.unanswered.delete(xhr));
    return request;
  }

  override doClose() {
    for (const xhr of this.unanswered) xhr.abort();
    super.doClose();
  }
}

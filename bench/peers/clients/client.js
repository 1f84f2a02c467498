// What the three servers' clients share. They speak each protocol by hand over a bare WebSocket,
// since stock clients would take longer than the servers do.

import WebSocket from "ws";

export class Client {
  /** How many updates have come since the first state. */
  updates = 0;
  /** @type {(bytes: number) => void} */
  onUpdate = () => {};

  /**
   * Resolves once a subclass's `read` has called `welcome`. After that, a lost socket ends the run.
   * @param {string} url
   * @returns {Promise<this>}
   */
  open(url) {
    this.socket = new WebSocket(url, { perMessageDeflate: false, skipUTF8Validation: true });
    this.socket.on("message", (message) => this.read(message));
    return new Promise((resolve, reject) => {
      let lost = reject;
      this.socket.on("error", (error) => lost(error));
      this.socket.on("close", () => lost(new Error(`The server closed a socket at ${url}.`)));
      this.welcome = () => {
        lost = (error) => {
          throw error;
        };
        resolve(this);
      };
    });
  }

  /** @param {Buffer} message */
  updated(message) {
    this.updates += 1;
    this.onUpdate(message.length);
  }

  /** A count that rises equally for everyone at a table, spectators included. */
  progress() {
    return this.updates;
  }

  close() {
    this.socket.removeAllListeners("close").removeAllListeners("message").terminate();
  }
}

/** @type {(url: string, body: object, key?: string) => Promise<any>} */
export async function post(url, body, key) {
  const headers = { "Content-Type": "application/json" };
  if (key) headers.Authorization = `Bearer ${key}`;
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${url} answered ${answer.status}: ${await answer.text()}`);
  return answer.json();
}

/** @type {(url: string) => string} */
export const socketIoAt = (url) =>
  `${url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`;

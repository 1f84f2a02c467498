import * as boardgame from "./boardgame.js";
import * as colyseus from "./colyseus.js";
import * as ninthbox from "./ninthbox.js";

export const OURS = "ninthbox";
export const CLIENTS = { [OURS]: ninthbox, "boardgame.io": boardgame, colyseus };

/** @typedef {{name: keyof CLIENTS, urls: string[], pids: number[], redis: ?number}} Server */

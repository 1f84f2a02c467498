import { pack } from "@colyseus/msgpackr";
import { Client, post } from "./client.js";

export { toyScript as script } from "./toy-script.js";

const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];
const COMMAND = Buffer.of(ROOM_DATA, 0);

class ColyseusClient extends Client {
  /** @param {Buffer} message */
  read(message) {
    if (message[0] === ROOM_STATE_PATCH) this.updated(message);
    else if (message[0] === JOIN_ROOM) this.socket.send(Buffer.of(JOIN_ROOM));
    else if (message[0] === ROOM_STATE) this.welcome();
  }

  send(name, args) {
    this.socket.send(Buffer.concat([COMMAND, pack({ name, ...args })]));
  }
}

/** @type {(url: string, ticket: {id: string, reserved?: object}) => Promise<Client>} */
export async function join(url, { id, reserved }) {
  const { room, sessionId } = reserved ?? (await post(`${url}/matchmake/joinById/${id}`, {}));
  const path = `${room.processId}/${room.roomId}?sessionId=${sessionId}`;
  return new ColyseusClient().open(`${url.replace("http", "ws")}/${path}`);
}

/** @param {string} url */
export async function create(url) {
  const reserved = await post(`${url}/matchmake/create/heist`, {});
  const ticket = { id: reserved.room.roomId };
  return { seats: [{ ...ticket, reserved }, ...Array(5).fill(ticket)], watch: ticket };
}

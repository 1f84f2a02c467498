/** What to ask a newcomer whose names are already at the table. */

import { askWhich } from "../controls/Question";
import type { RosterSeat } from "../protocol";
import { isSameName, namesake, readsAsGm } from "../seats/names";

export interface Newcomer {
  name: string;
  character: string | null;
}

interface Outcomes {
  comeBack(seat: RosterSeat): unknown;
  sitDown(newcomer: Newcomer): unknown;
}

const stay = () => undefined;

export function checkNames(newcomer: Newcomer, seats: RosterSeat[], outcomes: Outcomes) {
  const goOn = () => checkCharacter(newcomer, seats, outcomes);
  const [same, gm] = [namesake(newcomer.name, seats), seats.find(({ role }) => role === "gm")];
  if (gm && readsAsGm(newcomer.name) && same?.role !== "player") {
    askWhich(
      "Are you the GM?",
      "A new seat is a player's. With this name it would pass for the GM.",
      {
        "No, I will pick another name": stay,
        "Yes, ask to be let in": () => outcomes.comeBack(same ?? gm),
        "No, but keep this name": goOn,
      },
    );
  } else if (same) {
    askWhich(`${same.name} already has a seat`, "Is that you? Then you need no second one.", {
      "Yes, that is me": () => outcomes.comeBack(same),
      "No, I will pick another name": stay,
      "No, but keep this name": goOn,
    });
  } else goOn();
}

function checkCharacter(newcomer: Newcomer, seats: RosterSeat[], { comeBack, sitDown }: Outcomes) {
  const { character } = newcomer;
  const player = seats.find((seat) =>
    seat.characters.some((each) => character && isSameName(each, character)),
  );
  if (!player) return sitDown(newcomer);
  const question = `${character} is already in the crew`;
  const second = { "Make a second character of this name": () => sitDown(newcomer) };
  if (player.role === "gm") {
    askWhich(question, "The GM has their sheet, and can hand it to you once you are seated.", {
      "Sit down, and ask the GM for the sheet": () => sitDown({ ...newcomer, character: null }),
      ...second,
    });
  } else {
    askWhich(question, `${player.name} plays them. Is that you?`, {
      "Yes, that is me": () => comeBack(player),
      ...second,
    });
  }
}

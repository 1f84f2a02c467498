import type { VNode } from "preact";
import { Button } from "../controls/Button";
import { openDialog } from "../controls/Dialog";
import { ActivityDialog } from "../downtime/ActivityDialog";
import { isGm, isSeated, type Move, move, myCharacters, part, standing } from "../link/view";
import { ActionDialog } from "./ActionRoll";
import { CallDialog, OfferDialog } from "./Flashback";
import { FortuneDialog } from "./Fortune";
import { RelaxDialog } from "./Relax";

/** The offer for whichever of this seat's characters can take it up, or else the first one's. */
function anyOfMine(
  name: "action.start" | "flashback.call" | "relax" | "activity.start" | "vice.indulge",
) {
  const moves = myCharacters.value.flatMap(({ id }) => move(name, id) ?? []);
  return moves.find((each) => !each.why) ?? moves[0];
}

function Opener(props: { move: Move | undefined; dialog: VNode; look?: string; children: string }) {
  if (!props.move) return null;
  return (
    <Button look={props.look} why={props.move.why} onClick={() => openDialog(props.dialog)}>
      {props.children}
    </Button>
  );
}

export function MainMoves() {
  if (!isSeated.value) return null;
  const downtime = part("phase") === "downtime";
  const activity = anyOfMine("activity.start") ?? anyOfMine("vice.indulge");
  return (
    <section class="main-moves" aria-label="Moves">
      <Opener move={move("roll.fortune")} dialog={<FortuneDialog />}>
        Fortune roll
      </Opener>
      {(!downtime || standing.value.action_rolls) && (
        <Opener move={anyOfMine("action.start")} dialog={<ActionDialog />}>
          Action roll
        </Opener>
      )}
      {(downtime || !activity?.why) && (
        <Opener move={activity} dialog={<ActivityDialog />} look="button primary">
          Activity
        </Opener>
      )}
      {downtime ? (
        <Opener move={anyOfMine("relax")} dialog={<RelaxDialog />} look="button primary">
          Relax
        </Opener>
      ) : (
        <Opener move={anyOfMine("flashback.call")} dialog={<CallDialog />} look="button amber">
          Flash back
        </Opener>
      )}
      {isGm.value && !downtime && (
        <Opener move={move("flashback.offer")} dialog={<OfferDialog />} look="button amber">
          Offer a flashback
        </Opener>
      )}
    </section>
  );
}

import { MoveButton } from "../controls/Button";
import { openDialog } from "../controls/Dialog";
import { inOrder, move, part } from "../link/view";
import { BargainDialog } from "../moves/Bargain";
import type { Bargain } from "../protocol";
import type { RollProps } from "./Action";

export function Offered({ bargain, accepted }: { bargain: Bargain; accepted: boolean }) {
  return (
    <p class="bargain" data-accepted={accepted}>
      <small>
        Devil's bargain from <bdi>{part("seats")[bargain.seat]?.name}</bdi>
        {accepted && " · Accepted"}
      </small>
      <span dir="auto">{bargain.text}</span>
    </p>
  );
}

export function Bargains({ card }: RollProps) {
  return (
    <>
      {inOrder(card.bargains).map((bargain) => (
        <div key={bargain.id} class="row">
          <Offered bargain={bargain} accepted={bargain.id === card.bargain} />
          <MoveButton move={move("bargain.accept", card.id, bargain.id)} look="chip">
            + Take the bargain
          </MoveButton>
        </div>
      ))}
      <MoveButton
        move={move("bargain.offer", card.id)}
        look="link"
        onClick={() => openDialog(<BargainDialog card={card.id} />)}
      >
        Offer a devil's bargain
      </MoveButton>
    </>
  );
}

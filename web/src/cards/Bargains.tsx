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
        <Offered key={bargain.id} bargain={bargain} accepted={bargain.id === card.bargain} />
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

export function TakeBargain({ card }: RollProps) {
  const bargains = inOrder(card.bargains);
  return (
    <div class="chips">
      {bargains.map(({ id }, place) => (
        <MoveButton key={id} move={move("bargain.accept", card.id, id)} look="chip">
          + {bargains.length === 1 ? "Take the bargain" : `Take bargain ${place + 1}`}
        </MoveButton>
      ))}
    </div>
  );
}

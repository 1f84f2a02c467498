import { MoveButton } from "../controls/Button";
import { openDialog } from "../controls/Dialog";
import { inOrder, move, view } from "../link/view";
import { BargainDialog } from "../moves/Bargain";
import type { RollProps } from "./Action";

export function Bargains({ card }: RollProps) {
  const accepted = card.terms.find((term) => term.source === "bargain")?.id;
  return (
    <>
      {inOrder(card.bargains).map((bargain) => (
        <div key={bargain.id} class="bargain" data-accepted={bargain.id === accepted}>
          <p>
            <small>
              Devil's bargain from <bdi>{view.value.seats[bargain.seat]?.name}</bdi>
              {bargain.id === accepted && " · Accepted"}
            </small>
            <span dir="auto">{bargain.text}</span>
          </p>
          <MoveButton move={move("bargain.accept", card.id, bargain.id)}>
            Take it for a die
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

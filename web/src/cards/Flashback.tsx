import { useState } from "preact/hooks";
import { Caution, MoveButton } from "../controls/Button";
import { openDialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { diceCount, Odds } from "../dice/Odds";
import { statName } from "../dice/stats";
import { ActivityDialog } from "../downtime/ActivityDialog";
import { type Purse, Purses, purseFor } from "../downtime/Purses";
import { characterOf, characters, isGm, isMine, move } from "../link/view";
import { RewordDialog, TakeUpDialog } from "../moves/Flashback";
import type { FlashbackView, RulingView } from "../protocol";
import { Card, ForPlayer, useSettling } from "./Card";
import { Headline } from "./Headline";
import { Ruling } from "./Ruling";

export function FlashbackCard({ card }: { card: FlashbackView }) {
  const caller = characterOf(card.character);
  const offered = card.stage === "offered";
  const labels = [offered ? "Flashback on offer" : "Flashback", caller?.name, card.when];
  return (
    <Card card={card} tone="past" labels={labels}>
      <Headline>{card.setup}</Headline>
      {card.ruling && <Price ruling={card.ruling} />}
      {card.stage === "declined" && (
        <div class="price">
          <small>The GM turned it down</small>
          <b dir="auto">{card.objection || "Try it another way."}</b>
        </div>
      )}
      {card.ruling && !isMine(caller) && !isGm.value && (
        <Caution move={{ warning: card.prices[card.ruling.cost]?.warning ?? undefined }} />
      )}
      {offered ? (
        <Offered card={card} />
      ) : (
        <>
          {caller && move("flashback.rule", card.id) && <Ruling card={card} caller={caller} />}
          <ForPlayer of={caller}>
            <Answer card={card} />
          </ForPlayer>
        </>
      )}
    </Card>
  );
}

function Price({ ruling }: { ruling: RulingView }) {
  return (
    <div class="price" key={`${ruling.words}${ruling.stat}`}>
      <small>The GM's price</small>
      <b>{ruling.words}</b>
      {ruling.pool && (
        <>
          <p>
            {statName(ruling.stat)}, {diceCount(ruling.pool.dice)}
          </p>
          <Odds pool={ruling.pool} />
        </>
      )}
      {ruling.roll === "action" && !ruling.stat && <p>The player picks the action.</p>}
    </div>
  );
}

function Answer({ card }: { card: FlashbackView }) {
  const accept = move("flashback.accept", card.id);
  const caller = characterOf(card.character);
  const [picked, setPurse] = useState<Purse>();
  const purse = purseFor(caller, picked);
  const settling = useSettling(card.revision);
  function takeActivity() {
    if (card.ruling?.downtime) openDialog(<ActivityDialog who={caller?.id} />);
  }
  return (
    <>
      {card.ruling?.downtime && <Purses character={caller} chosen={purse} onChoose={setPurse} />}
      <Caution move={accept} />
      <div class="actions">
        <MoveButton move={move("flashback.withdraw", card.id)} look="button quiet">
          Withdraw
        </MoveButton>
        <MoveButton
          move={move("flashback.reword", card.id)}
          look={card.stage === "declined" ? "button primary" : "button quiet"}
          onClick={() => openDialog(<RewordDialog card={card} />)}
        >
          {card.stage === "declined" ? "Reword it and ask again" : "Reword"}
        </MoveButton>
        <MoveButton
          move={accept}
          args={{ purse }}
          look="button primary"
          busy={settling}
          onDone={takeActivity}
        />
      </div>
    </>
  );
}

function Offered({ card }: { card: FlashbackView }) {
  const takers = characters.value.filter(({ id }) => move("flashback.take", card.id, id));
  const buttons = (
    <div class="actions">
      <MoveButton move={move("flashback.withdraw", card.id)} look="button quiet">
        Let it go
      </MoveButton>
      {takers.map((taker) => (
        <MoveButton
          key={taker.id}
          move={move("flashback.take", card.id, taker.id)}
          look={takers.length === 1 ? "button primary" : "button"}
          onClick={() => openDialog(<TakeUpDialog card={card} taker={taker} />)}
        >
          Take it up as {taker.name}
        </MoveButton>
      ))}
    </div>
  );
  if (takers.length === 0) return null;
  if (!isGm.value) return buttons;
  return <Fold summary="Act for a player">{buttons}</Fold>;
}

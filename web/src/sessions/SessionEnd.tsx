/** The end of a game session: each player looks back, and the GM sees who has. */

import { ForPlayer, Frame } from "../cards/Card";
import { Button, MoveButton } from "../controls/Button";
import { Choices, worded } from "../controls/Choices";
import { closeAfter, confirmFirst, openDialog } from "../controls/Dialog";
import { Fold } from "../controls/Fold";
import { PatientStepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { characters, isGm, isInPlay, isMine, move, part, rules, standing } from "../link/view";
import type { CharacterView } from "../protocol";
import { RecapDialog } from "../recap/RecapDialog";
import { Advancing } from "../sheet/Experience";
import { Found } from "../story/Found";
import { Answers } from "./Answers";

export function SessionEnd() {
  if (!part("session_over")) return null;
  const playing = characters.value.filter(isInPlay);
  const waiting = playing.filter(({ questions }) => questions);
  return (
    <>
      {waiting.filter(isMine).map((character) => (
        <Frame
          help="xp"
          key={character.id}
          tone="present"
          labels={["Experience", character.name]}
          whose="Your move"
          mine
        >
          <p class="headline">What did tonight show of {character.name}?</p>
          <Questions character={character} />
        </Frame>
      ))}
      <Frame
        help="xp"
        tone="present"
        labels={[`Session ${part("session")} is over`]}
        whose={waiting.length > 0 ? "Waiting on the crew" : "Until next time"}
        mine={false}
      >
        <ul class="team">
          {playing.map((character) => (
            <li key={character.id}>
              <b dir="auto">{character.name}</b>
              {isMine(character) && <Advancing character={character} />}
              <small>{character.questions ? "Looking back" : "Done"}</small>
            </li>
          ))}
        </ul>
        {waiting
          .filter((character) => !isMine(character))
          .map((character) => (
            <ForPlayer key={character.id} of={character}>
              <Questions character={character} />
            </ForPlayer>
          ))}
        {move("xp.claim_crew") && <CrewQuestions />}
        {isGm.value && (
          <PatientStepper
            label="Crew xp"
            value={part("crew").xp}
            onChange={(xp) => send("crew.set", { xp })}
          />
        )}
        <div class="actions">
          <Button look="button quiet" onClick={() => openDialog(<RecapDialog />)}>
            Read the recap
          </Button>
          <BeginSession />
        </div>
      </Frame>
    </>
  );
}

function Questions({ character }: { character: CharacterView }) {
  const draft = useDraft<string[]>(`xp:${character.id}:${part("session")}`, []);
  const yes = draft.value.filter((key) => character.questions?.includes(key));
  const placed = useDraft<string[]>(`xp:${character.id}:${part("session")}:on`, []);
  const tracks = Object.keys(standing.value.tracks);
  const on = yes.map((_, place) => placed.value[place] ?? tracks[0] ?? "");
  const trigger = character.details["xp trigger"];
  const query = { character: character.id, since: part("session_began"), only: "moments" as const };
  const moments = (
    <Found query={query} nothing="The dice have nothing on them tonight." caption={() => ""} />
  );
  return (
    <>
      {trigger && <blockquote dir="auto">{trigger}</blockquote>}
      <Answers
        questions={rules.value.xp.questions}
        open={character.questions}
        yes={yes}
        onChange={draft.set}
      />
      {tracks.length > 1 &&
        on.map((track, place) => (
          <Choices
            key={place}
            titled
            label={`Xp ${place + 1} goes on`}
            choices={worded(tracks)}
            chosen={track}
            onChoose={(to) => placed.set(on.with(place, to))}
          />
        ))}
      {isMine(character) ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it
        <section class="reminders" aria-label="Tonight's moments" tabIndex={0}>
          <h3 class="eyebrow">Tonight's moments</h3>
          {moments}
        </section>
      ) : (
        <Fold summary={`${character.name}'s moments tonight`}>{moments}</Fold>
      )}
      <div class="actions">
        <MoveButton
          move={move("xp.claim", character.id)}
          args={{ yes, on }}
          look="button primary"
          onDone={draft.clear}
        >
          Mark {yes.length} xp for {character.name}
        </MoveButton>
      </div>
    </>
  );
}

function CrewQuestions() {
  const yes = useDraft<string[]>(`xp:crew:${part("session")}`, []);
  return (
    <Fold summary="The crew's xp, for one of you to mark">
      <Answers questions={rules.value.xp.crew_questions} yes={yes.value} onChange={yes.set} />
      <MoveButton move={move("xp.claim_crew")} args={{ yes: yes.value }} onDone={yes.clear}>
        Mark {yes.value.length} xp for the crew
      </MoveButton>
    </Fold>
  );
}

export function BeginSession() {
  const beginning = move("session.begin");
  function begin() {
    const go = () => closeAfter(beginning?.make());
    if (beginning?.warning)
      confirmFirst(`${beginning.label}?`, beginning.warning, "Begin anyway", go);
    else go();
  }
  return (
    <MoveButton
      move={beginning}
      look={beginning?.warning ? "button" : "button primary"}
      onClick={begin}
    />
  );
}

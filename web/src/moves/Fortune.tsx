import { useState } from "preact/hooks";
import { Button, Caution } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { closeAfter, Dialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Stepper } from "../controls/Stepper";
import { Switch } from "../controls/Switch";
import { diceCount, Odds, OddsBar, percent } from "../dice/Odds";
import { fortuneStats, statName } from "../dice/stats";
import { useDraft } from "../link/drafts";
import { isGm, move, rules, view } from "../link/view";
import type { CharacterView, Commands } from "../protocol";
import { ROLL_FORTUNE } from "../protocol";
import { myCharacter, showTable } from "../table/place";
import { ActingAs } from "./MoveDialog";

const USUAL_POOLS = 6;

function tile<T>(value: T, label: string, dice: number): Choice<T> {
  const pool = view.value.fortune[dice];
  const gloss = pool && (
    <>
      <OddsBar pool={pool} />
      Good {percent(pool.good + pool.critical)}
    </>
  );
  return { value, label, gloss };
}

/** With a `stat`, it is that one roll. Without, it is any number of dice or any stat. */
export function FortuneDialog(props: { character?: CharacterView; stat?: string }) {
  const about = useDraft("fortune", "");
  const secret = useDraft("fortune:secret", false);
  const [pools, setPools] = useState(USUAL_POOLS);
  const rolling = move("roll.fortune");
  const own = myCharacter.value?.status === "active" ? myCharacter.value : undefined;
  const character = props.character ?? own;
  const stats = fortuneStats(character);
  const [push, setPush] = useState(false);
  const [advantage, setAdvantage] = useState(0);
  const diceOf = (stat: string) => Math.max((stats[stat] ?? 0) + Number(push) + advantage, 0);
  const pool = props.stat ? view.value.fortune[diceOf(props.stat)] : undefined;

  async function roll(what: Commands["roll.fortune"]) {
    if (!(await closeAfter(rolling?.make({ ...what, about: about.value, secret: secret.value }))))
      return;
    about.clear();
    secret.clear();
    showTable();
  }
  const rollStat = (stat?: string) => roll({ stat, character: character?.id, push, advantage });
  return (
    <Dialog title="Fortune roll" help="fortune">
      <Field label="What is it for?" placeholder="Or just say it aloud" draft={about} />
      <Switch on={secret.value} onChange={secret.set}>
        {isGm.value ? "In secret" : "In secret: only you and the GM see it"}
      </Switch>
      {pool ? (
        <>
          <Odds pool={pool} />
          <Button look="button primary" busy={rolling?.busy} onClick={() => rollStat(props.stat)}>
            Roll {statName(props.stat ?? null)}, {diceCount(pool.dice)}
          </Button>
        </>
      ) : (
        <div class="stack fortune">
          <Choices
            titled
            label="Roll plain dice"
            look="tile"
            choices={view.value.fortune
              .slice(0, pools)
              .map(({ dice }) => tile(dice, diceCount(dice), dice))}
            busy={rolling?.busy}
            onChoose={(dice) => roll({ dice })}
          />
          {pools === USUAL_POOLS && (
            <Button look="link" onClick={() => setPools(Number.POSITIVE_INFINITY)}>
              More dice
            </Button>
          )}
          <ActingAs />
          {rules.value.rolls.fortune !== "plain" && (
            <div class="row steppers">
              <Stepper
                label="Advantage"
                value={advantage}
                {...ROLL_FORTUNE.advantage}
                onChange={setAdvantage}
              />
              {character && (
                <Switch
                  on={push}
                  onChange={setPush}
                >{`Push, for ${rules.value.stress.push} stress`}</Switch>
              )}
            </div>
          )}
          {push && <Caution move={{ warning: character?.fortune_push_warning ?? undefined }} />}
          <Choices
            titled
            label="Or roll a stat"
            look="tile"
            choices={Object.entries(stats).map(([stat, dice]) => ({
              ...tile(stat, `${statName(stat)} ${dice}`, diceOf(stat)),
              why: push && diceOf(stat) === 0 && "A push would still leave no dice.",
            }))}
            busy={rolling?.busy}
            onChoose={rollStat}
          />
        </div>
      )}
    </Dialog>
  );
}

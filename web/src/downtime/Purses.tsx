import { Choices } from "../controls/Choices";
import { fundsName, part } from "../link/view";
import type { CharacterView, Commands } from "../protocol";

export type Purse = NonNullable<Commands["flashback.accept"]["purse"]>;

/** The purse that was picked, or until then the first with anything in it. */
export function purseFor(character: CharacterView | undefined, picked?: Purse | null): Purse {
  const { funds, rep } = part("crew");
  if (picked) return picked;
  if (character?.means?.coin) return "own";
  return funds === 0 && rep > 0 ? "rep" : "crew";
}

interface PursesProps {
  character: CharacterView | undefined;
  label?: string;
  /** Rep cannot pay for it. */
  coinOnly?: boolean;
  chosen: Purse;
  onChoose: (purse: Purse) => unknown;
}

export function Purses({ character, label = "Pay with", coinOnly, ...choice }: PursesProps) {
  const { funds, rep } = part("crew");
  const purses: { value: Purse; label: string }[] = [
    { value: "own", label: `Own ${fundsName.value} · ${character?.means?.coin}` },
    { value: "crew", label: `Crew's ${fundsName.value} · ${funds}` },
    { value: "rep", label: `Rep · ${rep}` },
  ];
  return (
    <Choices titled label={label} choices={coinOnly ? purses.slice(0, 2) : purses} {...choice} />
  );
}

/** Shown once a character has no free activity left. */
export function ExtraActivity(props: Omit<PursesProps, "label">) {
  return props.character?.means?.activities_left === 0 ? (
    <Purses {...props} label="No free activity is left. Pay 1 from" />
  ) : null;
}

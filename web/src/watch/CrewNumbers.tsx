import { fundsName, levelName, part, rules, title } from "../link/view";
import type { Tier } from "../protocol";

export function CrewNumbers({ crew }: { crew: Tier }) {
  const { rep, heat, wanted, funds } = part("crew");
  const numbers = [
    [levelName.value, crew.level],
    ["Rep", `${rep} of ${crew.rep_needed}`],
    ["Heat", `${heat} of ${rules.value.crew.heat}`],
    ["Wanted", wanted],
    [title(fundsName.value), funds],
  ];
  return (
    <ul class="crew-numbers" aria-label="The crew's numbers">
      {numbers.map(([name, value]) => (
        <li key={name}>
          <span class="dim">{name}</span> <b>{value}</b>
        </li>
      ))}
    </ul>
  );
}

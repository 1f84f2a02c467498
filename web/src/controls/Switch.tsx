import { notePress } from "../link/press";
import { useWanted } from "./useWanted";

interface SwitchProps {
  on: boolean;
  onChange: (on: boolean) => unknown;
  disabled?: boolean;
  children: string;
}

export function Switch({ onChange, disabled, children, ...rest }: SwitchProps) {
  const [on, want] = useWanted(rest.on);
  function flip() {
    notePress({ labels: [children] });
    want(!on, onChange(!on));
  }
  return (
    <label class="switch">
      <input type="checkbox" checked={on} disabled={disabled} onChange={flip} />
      {children}
    </label>
  );
}

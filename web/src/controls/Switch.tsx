interface SwitchProps {
  on: boolean;
  onChange: (on: boolean) => unknown;
  disabled?: boolean;
  children: string;
}

export function Switch({ on, onChange, disabled, children }: SwitchProps) {
  return (
    <label class="switch">
      <input type="checkbox" checked={on} disabled={disabled} onChange={() => onChange(!on)} />
      {children}
    </label>
  );
}

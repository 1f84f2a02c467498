import type { ComponentChildren } from "preact";

interface FormProps {
  look?: string;
  onSubmit: () => unknown;
  children: ComponentChildren;
}

export function Form({ look = "stack", onSubmit, children }: FormProps) {
  return (
    <form
      class={look}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

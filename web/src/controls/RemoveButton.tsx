import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { isolated } from "./direction";

interface RemoveButtonProps {
  /** What would be removed. */
  name: string;
  onRemove: () => unknown;
  children: ComponentChildren;
}

/** It asks first, and in place, so that the dialog or form around it stays as it is. */
export function RemoveButton({ name, ...props }: RemoveButtonProps) {
  // Undefined until it has first been pressed.
  const [asking, setAsking] = useState<boolean>();
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (asking !== undefined) element.current?.querySelector("button")?.focus();
  }, [asking]);
  return (
    <div ref={element} class="removal">
      {asking ? (
        <fieldset>
          <legend>{isolated(`Remove “${name}” for good?`)}</legend>
          <div class="actions">
            <Button look="button quiet" onClick={() => setAsking(false)}>
              Keep it
            </Button>
            <Button label={`Yes, remove it: ${name}`} onClick={props.onRemove}>
              Yes, remove it
            </Button>
          </div>
        </fieldset>
      ) : (
        <Button look="button quiet" label={`Remove ${name}`} onClick={() => setAsking(true)}>
          {props.children}
        </Button>
      )}
    </div>
  );
}

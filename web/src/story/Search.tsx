import { useEffect, useRef, useState } from "preact/hooks";
import { Field } from "../controls/Field";
import { Found } from "./Found";

const PAUSE_MS = 200;

export function Search() {
  const [typed, setTyped] = useState("");
  const [words, setWords] = useState("");
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector("input")?.focus(), []);
  useEffect(() => {
    const timer = setTimeout(() => setWords(typed.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const label = "Search the whole story";
  return (
    <div ref={box} class="column">
      <Field bare label={label} placeholder={label} draft={{ value: typed, set: setTyped }} />
      {words ? (
        <Found query={{ words }} nothing="No line has all of those words." />
      ) : (
        <p class="dim">Put a phrase in quotes to find its words together.</p>
      )}
    </div>
  );
}

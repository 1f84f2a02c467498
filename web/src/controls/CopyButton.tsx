import { useState } from "preact/hooks";
import { Button } from "./Button";

const COPIED_MS = 2500;

/** The async clipboard needs HTTPS, which a table on a home network does not have. */
function copy(text: string) {
  function supply(event: ClipboardEvent) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  // Safari copies only while something is selected.
  getSelection()?.selectAllChildren(document.querySelector("dialog") ?? document.body);
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  getSelection()?.removeAllRanges();
  return copied;
}

interface CopyButtonProps {
  text: string | undefined;
  look?: string;
  onCopied?: () => void;
  children: string;
}

export function CopyButton({ text, look, onCopied, children }: CopyButtonProps) {
  const [result, setResult] = useState<string>();
  function copyIt() {
    const copied = copy(text ?? "");
    setResult(copied ? "Copied ✓" : "The browser would not copy it");
    setTimeout(() => setResult(undefined), COPIED_MS);
    if (copied) onCopied?.();
  }
  return (
    <Button look={look} busy={!text} onClick={copyIt}>
      {result ?? children}
    </Button>
  );
}

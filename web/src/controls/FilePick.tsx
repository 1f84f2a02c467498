import { useState } from "preact/hooks";
import { toast } from "./Toasts";

interface FilePickProps {
  accept: string;
  busy?: boolean;
  multiple?: boolean;
  onFile: (file: File, ...more: File[]) => unknown;
  children: string;
}

/** A place to drop a file, which also opens the file chooser. */
export function FilePick({ accept, busy, multiple, onFile, children }: FilePickProps) {
  const [over, setOver] = useState(false);
  function take(files: FileList | null | undefined) {
    const [file, ...more] = files ?? [];
    if (more.length > 0 && !multiple) toast("That takes one file. Drop just the one.");
    else if (file && !busy) onFile(file, ...more);
  }
  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer?.files);
  }
  return (
    <label
      class="file-pick"
      data-over={over}
      aria-busy={busy || undefined}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      {busy ? "Reading the file…" : children}
      <input
        type="file"
        class="unseen"
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

export function saveAs(name: string, content: string | Blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

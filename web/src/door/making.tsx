import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Field } from "../controls/Field";
import { type ApiError, api } from "../link/api";
import { inTab } from "../link/storage";
import type { TableMade } from "../protocol";

/** Undefined until the server has asked for one. */
const password = signal(inTab.get<string>("password"));

export async function makeTable(path: string, body: object) {
  try {
    const made = await api<TableMade>(path, { body, key: password.value });
    inTab.set("password", password.value);
    return made;
  } catch (error) {
    if ((error as ApiError).status === 401) password.value ??= "";
    throw error;
  }
}

export function HostPassword({ focused }: { focused?: boolean }) {
  useEffect(() => {
    if (focused) document.querySelector<HTMLElement>("[type=password]")?.focus();
  }, []);
  if (password.value === undefined) return null;
  const set = (typed: string) => {
    password.value = typed;
  };
  return <Field secret label="The host's password" draft={{ value: password.value, set }} />;
}

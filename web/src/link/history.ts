import { useEffect, useRef, useState } from "preact/hooks";
import type { History, HistoryQuery, LineView } from "../protocol";
import { ask, online } from "./connection";
import { retellings } from "./lines";

export type Query = Partial<Omit<HistoryQuery, "before" | "at">>;

/** The page of the story that comes before `earliest`, or with none the newest page. */
export function readHistory(query: Query, earliest?: LineView) {
  const asked = { ...query, ...(earliest && { before: earliest.id, at: earliest.at }) };
  const pairs = Object.entries(asked).map(([name, value]) => [name, String(value)]);
  return ask<History>(`/history?${new URLSearchParams(pairs)}`);
}

/** The lines that a query finds, newest first. They are fetched again whenever `news` changes. */
export function useHistory(query: Query, news?: unknown) {
  const [found, setFound] = useState<History>();
  const [problem, setProblem] = useState<string>();
  const latest = useRef(0);
  async function fetchPage(shown: LineView[]) {
    const turn = ++latest.current;
    try {
      const page = await readHistory(query, shown.at(-1));
      if (turn !== latest.current) return;
      setFound({ lines: [...shown, ...page.lines.toReversed()], more: page.more });
      setProblem(undefined);
    } catch (error) {
      if (turn === latest.current) setProblem((error as Error).message);
    }
  }
  useEffect(
    () => void fetchPage([]),
    [JSON.stringify(query), news, online.value, retellings.value],
  );
  return { found, problem, readOn: () => fetchPage(found?.lines ?? []) };
}

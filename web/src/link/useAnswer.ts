import { useEffect, useState } from "preact/hooks";
import type { Request } from "./api";
import { ask, online } from "./connection";

/** What one of the table's routes answers. It is asked again after a reconnect, or on `news`. */
export function useAnswer<T>(path: string, news?: unknown, request?: Request) {
  const [got, setGot] = useState<{ path: string; answer?: T; problem?: string }>();
  useEffect(() => {
    let wanted = true;
    ask<T>(path, request).then(
      (answer) => wanted && setGot({ path, answer }),
      (error: Error) => wanted && setGot({ path, problem: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path, news, online.value]);
  return got?.path === path ? got : { answer: undefined, problem: undefined };
}

import { UsageError } from "./errors.ts";

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

type Unit = keyof typeof UNITS;

/** The milliseconds in a flag's `30m`, `2h` or `7d`. */
export function parseDuration(text: string, flag: string): number {
  const [, count, unit] = /^(\d{1,6}(?:\.\d{1,3})?)([dhms])$/.exec(text) ?? [];
  const ms = Math.round(Number(count) * UNITS[unit as Unit]);
  if (ms > 0) return ms;
  throw new UsageError(`${flag} takes a time such as 30m, 2h or 7d, not "${text}".`);
}

/** `20s`, `4m`, `3h`: in the largest unit that fits. */
export function duration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => ms >= size) ?? ["s", UNITS.s];
  return `${Math.max(0, Math.floor(ms / size))}${unit}`;
}

export function ago(time: string | number): string {
  return `${duration(Date.now() - new Date(time).getTime())} ago`;
}

/** Local time: `14:05`, with the date before it unless that is today. */
export function clock(time: string | number): string {
  const local = (date: Date): string =>
    new Date(date.getTime() - date.getTimezoneOffset() * UNITS.m).toISOString();
  const [then, now] = [local(new Date(time)), local(new Date())];
  const day = then.slice(0, 10);
  return now.startsWith(day) ? then.slice(11, 16) : `${day} ${then.slice(11, 16)}`;
}

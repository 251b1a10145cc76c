// Numbers, times and severities as people read them. A time is microseconds since 1970, and is shown in UTC.

export const SEVERITIES = ["info", "low", "medium", "high", "critical"];

export const number = (value) => value.toLocaleString("en-US");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sum = (items, value) => items.reduce((total, item) => total + (value(item) ?? 0), 0);
export const least = (items, value) => items.reduce((low, item) => Math.min(low, value(item) ?? Infinity), Infinity);
export const most = (items, value) => -least(items, (item) => -(value(item) ?? -Infinity));
export const distinct = (items, value) => [...new Set(items.map(value))];

/** The highest severity among items, if any has one. */
export const worst = (items) => SEVERITIES[most(items, (item) => SEVERITIES.indexOf(item.severity))];

export function groupsOf(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

export function iso(time) {
  const millis = Math.floor(time / 1000);
  return new Date(millis).toISOString().replace("Z", `${String(time - millis * 1000).padStart(3, "0")}Z`);
}

export const micros = (text) => Date.parse(text) * 1000;
export const day = (time) => iso(time).slice(0, 10);
export const clock = (time) => iso(time).slice(11, 19);

export function period(first, last) {
  if (!Number.isFinite(first) || !Number.isFinite(last)) return "";
  const [start, end] = [first, last].map((time) => `${day(time)} ${clock(time)}`);
  if (start === end) return `${start} UTC`;
  return `${start} to ${day(first) === day(last) ? clock(last) : end} UTC`;
}

/** A label such as `web (192.0.2.10)` as its name and the first thing in the brackets. */
export function nameAndNote(label) {
  const [, name, note] = /^(.+) \(([^()]+)\)$/s.exec(label) ?? [];
  if (!name) return { name: label };
  const [first, ...others] = note.split(", ");
  return { name, note: others.length ? `${first} +${others.length}` : first };
}

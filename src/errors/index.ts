// What the other areas and the command may use. Users get only public.ts.
export * from "./public.js";
export type { Evidence } from "./evidence.js";
export { type DeletionStep, DeletionTally } from "./log/deletions.js";
export { type LogEntry, LogReader, readLog } from "./log/reader.js";
export { REASONS } from "./reasons.js";

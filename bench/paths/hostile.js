import { execFileSync } from "node:child_process";
import path from "node:path";

/** Runs in a process of its own, to have the small heap. */
export function report() {
  const script = path.join(import.meta.dirname, "../repeated-fragments.js");
  execFileSync(process.execPath, ["--max-old-space-size=256", script], { stdio: "inherit" });
}

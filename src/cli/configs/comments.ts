// The comments that should accept a code, and do not.
import { findCodeComments, locate, type Passage } from "../../manifests/index.js";
import type { Diagnostic } from "../../shared/result.js";
import { explainUnknownCode } from "../report/gate.js";
import type { Input } from "./inputs.js";
import type { Verdict } from "./validate.js";

const MAX_COMMENTS_REFUSED = 100;

/** A verdict on the comments around a file's configs that name no code, or an unknown one. */
export async function checkComments({ name, discoveries }: Input): Promise<Verdict[]> {
  const passages = new Set<Passage>();
  // A comment in a block of YAML is met both in the config and in the file.
  const byPlace = new Map<string, Diagnostic>();
  for (const { passage, line, codes } of new Set(
    discoveries.flatMap((each) => findCodeComments(each.passage)),
  )) {
    if (byPlace.size === MAX_COMMENTS_REFUSED) break;
    const problems = await Promise.all(codes.map(explainUnknownCode));
    const message = codes.length === 0 ? "The comment accepts no code." : problems.find(Boolean);
    if (!message) continue;
    const hint =
      "Write `# cloud-provider-core: ignore CODE`, with commas between codes, and ` -- ` before a reason.";
    const diagnostic = {
      code: "invalid-comment",
      severity: "error",
      message,
      hint,
      source: passage.name,
      line,
    } as const;
    passages.add(passage);
    byPlace.set(`${locate(passage, diagnostic).line ?? 0} ${message}`, diagnostic);
  }
  if (byPlace.size === 0) return [];
  const diagnostics = [...byPlace.values()];
  return [{ subject: name, provider: undefined, diagnostics, passages: [...passages] }];
}

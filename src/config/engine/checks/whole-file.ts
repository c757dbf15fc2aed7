/** Files whose lines are not worth checking one by one: another kind of file, or a damaged one. */
import type { Dialect } from "../dialect.js";
import { error, finding, type Finding, type Problem } from "../finding.js";
import type { Job } from "../job.js";
import { findFirstContent, isAnotherKind, type FileIdentity, type FileKind } from "../sniff.js";
import type { SourceFile } from "../source.js";

function explainWrongKind({ description, hint, isDamage }: FileKind, expected: string): Problem {
  if (isDamage) return { code: "damaged-file", message: `The file is ${description}.`, hint };
  return { code: "wrong-file-kind", message: `This is ${description}, not ${expected}.`, hint };
}

/** The one thing to say about `file`, if it is not a config of this provider at all. */
export function checkWholeFile(
  file: SourceFile,
  { provider, dialect }: Job<Dialect>,
  identity: FileIdentity,
): Finding | undefined {
  if (identity.kind && isAnotherKind(identity, provider.name)) {
    const problem = explainWrongKind(identity.kind, provider.fileDescription);
    return finding(error(problem, file.place(findFirstContent(file.text))));
  }
  return dialect.format.checkWholeFile?.(file, identity.syntax, provider.fileDescription);
}

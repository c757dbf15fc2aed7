/**
 * Is this name part of a secret? A password that breaks out of its value looks like a key on the
 * next line, or like the name of a section, and repeating that name would print a piece of it.
 * Messages, paths and excerpts all ask here.
 */
import type { Diagnostic } from "../../shared/result.js";
import { parentPath, type Key } from "./table.js";

/** `password=`, `client-secret :` */
const SECRET_BEING_SET = /(?:password|passphrase|secret|token)["']?[ \t]*[=:]/i;

/** `  export MY_KEY=`, `- "key": `, `key ` */
export const LEADING_NAME =
  /^(\s*(?:export\s+|- +)?)(["']?)([\w-]+)\2(?:\[\])?(?:\s*[=:][ \t]*|[ \t]+(?=\S)|\s*$)/;

/** How people write keys, and how generated secrets seldom look: `ca-file`, `NodeIPFamily`, `subnet1`. */
const WORDS = /^(?=.{1,64}$)[a-z]+\d?(?:[-_][a-z]+\d?)*$/i;

/** Whether a text that is no secret's own entry, such as a comment, seems to hold one. */
export const mentionsSecret = (text: string) => SECRET_BEING_SET.test(text);

/**
 * Whether a secret may run on from an entry into what follows.
 *
 * @param key - the key that the entry sets or was meant to; one that we do not know may be a secret
 * @param written - its text with any comment, where a secret's key may have been swallowed
 */
export function mayRunOn(key: Key | undefined, written: string): boolean {
  return !key || key.type.isSecret === true || mentionsSecret(written);
}

export interface NameEvidence {
  /** It is a name of ours or a slight misspelling of one, or the file also has it as a public value. */
  readonly isRecognised: boolean;
  /** It comes right after text that {@link mayRunOn}, or that could not be understood. */
  readonly followsSecret: boolean;
}

export function isSafeToPrintName(name: string, evidence: NameEvidence): boolean {
  return evidence.isRecognised || (!evidence.followsSecret && WORDS.test(name));
}

/** A section whose name the user chose, so that the name may have any form. */
export interface NamedSection extends NameEvidence {
  /** It ends in the name. */
  readonly path: string;
  readonly name: string;
}

/** `diagnostic` with `*` for the name of its section, if that name may be the rest of a secret. */
export function withoutSecretName(
  diagnostic: Diagnostic,
  sectionsByPath: ReadonlyMap<string, NamedSection>,
): Diagnostic {
  const { path = "", message } = diagnostic;
  // A name may hold dots, so the path of one section may begin with that of another.
  let ownPath = path;
  while (ownPath !== "" && !sectionsByPath.has(ownPath)) ownPath = parentPath(ownPath);
  const own = sectionsByPath.get(ownPath);
  if (!own || own.isRecognised || !own.followsSecret) return diagnostic;

  const masked = `${own.path.slice(0, own.path.length - own.name.length)}*`;
  return {
    ...diagnostic,
    message: message.replaceAll(own.path, masked),
    path: masked + path.slice(own.path.length),
  };
}

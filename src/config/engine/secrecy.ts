/**
 * Is this name part of a secret? A password that breaks out of its value looks like a key on the
 * next line, or like the name of a section, and repeating that name would print a piece of it.
 * Messages, paths and excerpts all ask here.
 */
import type { Diagnostic } from "../../shared/result.js";
import type { Span } from "../../shared/text/edits.js";
import { findUrlPassword } from "../url-passwords.js";
import { getParentPath, type Key } from "./table.js";

/** `password=`, `client-secret :` */
const SECRET_BEING_SET = /(?:password|passphrase|secret|token)["']?[ \t]*[=:]/i;

/** `  export MY_KEY=`, `- "key": `, `key ` */
export const LEADING_NAME =
  /^(\s*(?:export\s+|- +)?)(["']?)([\w-]+)\2(?:\[\])?(?:\s*[=:][ \t]*|[ \t]+(?=\S)|\s*$)/;

/** How people write keys, and how generated secrets seldom look: `ca-file`, `NodeIPFamily`, `subnet1`. */
const WORDS = /^(?=.{1,64}$)[a-z]+\d?(?:[-_][a-z]+\d?)*$/i;

/** Whether `text`, as a value of `key`, is a secret or has one in it. */
export const holdsSecret = ({ type }: Key, text: string) =>
  type.isSecret === true || findUrlPassword(text, type.isUrl) !== undefined;

/** Whether a text that is no secret's own entry, such as a comment, seems to hold one. */
const mentionsSecret = (text: string) => SECRET_BEING_SET.test(text);

/** What may stand between two names without being one: white space, punctuation, comments and anchors. */
const FILLERS = {
  gcfg: /(?:\s+|[#;].*)*/y,
  yaml: /(?:[\s,:{}[\]-]+|#.*|&[\w-]+)*/y,
};

/**
 * Knows whether a name comes right after a secret. A format only says which text it knows to be
 * harmless. After any other, be it a secret, an unknown key or something unreadable, a name is suspect.
 */
export class SecretTracker {
  /** Where a name may start if nothing but harmless text comes right before it. */
  #safe: Span | undefined;

  constructor(
    private readonly text: string,
    private readonly syntax: keyof typeof FILLERS,
  ) {
    this.noteWhole({ start: 0, end: 0 });
  }

  /** Nothing runs on from this text, unless a comment after it does. */
  noteWhole({ end }: Span): void {
    const filler = FILLERS[this.syntax];
    filler.lastIndex = end;
    const [between = ""] = filler.exec(this.text) ?? [];
    this.#safe = mentionsSecret(between) ? undefined : { start: end, end: end + between.length };
  }

  /** A header or a known name, unless a secret's key has been swallowed into it. */
  notePublic(span: Span): void {
    if (!mentionsSecret(this.text.slice(span.start, span.end))) this.noteWhole(span);
  }

  /** @param key - the key that the entry sets or was meant to; one that we do not know may be a secret */
  noteEntry(span: Span, key: Key | undefined): void {
    if (key && !key.type.isSecret) this.notePublic(span);
  }

  followsSecret({ start }: Span): boolean {
    return !this.#safe || start < this.#safe.start || start > this.#safe.end;
  }
}

export interface NameEvidence {
  /** It is a name of ours or a slight misspelling of one, or the file also has it as a public value. */
  readonly isRecognised: boolean;
  /** It comes right after a secret, or after text that may be one: see {@link SecretTracker}. */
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
export function hideSecretName(
  diagnostic: Diagnostic,
  sectionsByPath: ReadonlyMap<string, NamedSection>,
): Diagnostic {
  const { path = "", message } = diagnostic;
  // A name may hold dots, so the path of one section may begin with that of another.
  let ownPath = path;
  while (ownPath !== "" && !sectionsByPath.has(ownPath)) ownPath = getParentPath(ownPath);
  const own = sectionsByPath.get(ownPath);
  if (!own || own.isRecognised || !own.followsSecret) return diagnostic;

  const masked = `${own.path.slice(0, own.path.length - own.name.length)}*`;
  return {
    ...diagnostic,
    message: message.replaceAll(own.path, masked),
    path: masked + path.slice(own.path.length),
  };
}

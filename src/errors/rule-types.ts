/** The form of a provider's table. CONTRIBUTING.md says how to add to one. */
import type { ClassifierReason } from "./reasons.js";

/** All that the classifier knows of one source of errors. */
export interface ErrorSource {
  /** Results give this as `provider`. A table that fits several services has no name. */
  readonly name?: string;
  /** How its error bodies and its SDKs' error objects are laid out. The first that fits is used. */
  readonly shapes?: readonly BodyShape[];
  /** How its clients print a reply inside a longer text. */
  readonly formats?: readonly ReplyFormat[];
  /** What its replies mean. The first rule that fits decides. If none does, status-codes.ts decides. */
  readonly rules?: readonly Rule[];
  /** Words that mean something by themselves, in any text. */
  readonly wordings?: readonly Wording[];
  /** The errors that its JavaScript clients raise by themselves. */
  readonly clientErrors?: readonly ClientErrors[];
  /** Advice that fits this provider better than the reason's usual hint. */
  readonly hints?: Readonly<Partial<Record<ClassifierReason, string>>>;

  /** The statuses under which it reports absence. Default: 404. */
  readonly absentStatuses?: readonly number[];
  /** What its IDs look like, if it looks machines, volumes and networks up by ID alone. It says "not found" of a live thing's name. */
  readonly idPattern?: RegExp;
  /** Matches its answers about things that are mostly fetched for other work, such as a Secret. */
  readonly dependencyMessages?: RegExp;
  /** It has one sentence for every sort of missing object, and may leave out the name. */
  readonly saysTheSameOfAnyObject?: true;
  /** It may say of an object that was just made that it does not exist. */
  readonly isEventuallyConsistent?: true;
  /** Its requests are all posted to one path, so method and URL say nothing about their target. */
  readonly isRpc?: true;
  /** A `PUT` makes the thing in its path, so what it misses is something else. */
  readonly createsWithPut?: true;
  /** Its messages pass on other services' errors, as a CSI driver's do. */
  readonly wrapsOtherServices?: true;
}

/** A dotted path into an object, or a pattern whose groups pick from markup. */
export type Selector = string | RegExp;

/** Where one layout of a body or an error object keeps its facts. */
export interface BodyShape {
  /** The text at each path must match. The empty path is the body itself. */
  readonly when: Readonly<Record<string, RegExp>>;
  /** The most specific first. */
  readonly codes?: readonly Selector[];
  /** The code, where the layout itself implies one. */
  readonly impliedCode?: string;
  /** Where codes are numbers, the name of each number. */
  readonly codeNames?: Readonly<Record<string, string>>;
  readonly message: Selector;
  readonly status?: Selector;
  /** What is missing, where the message does not say. */
  readonly subject?: Selector;
  /** The kind of thing that is missing, where the message does not say. */
  readonly subjectKind?: Selector;
  /** The name of the call. */
  readonly operation?: Selector;
  /** A wait in seconds, or a date. */
  readonly retryAfter?: Selector;
}

/**
 * One way in which a client prints a reply. Of two matches that overlap, the one that starts first
 * counts. So include any label before the status, such as `Error: `, or http.ts will take the reply.
 */
export interface ReplyFormat {
  /** Something that every such text has. Without it the pattern is not tried, which saves time. No string may begin with another. */
  readonly marker: string | RegExp;
  /**
   * Needs the flags `dg`. It sees each quoted name and URL as a run of `_`. Its named groups give
   * `status`, `code`, `method`, `url`, `operation`, `subject` and `message`. Without a `message` group, the
   * message or body is whatever follows the match.
   */
  readonly pattern: RegExp;
  /** The status, where the client prints words in its place. */
  readonly impliedStatus?: number;
  /** The code, where the client prints only the sentence that always comes with it. */
  readonly impliedCode?: string;
  /**
   * Text in this format comes from all sorts of tools, with no sign of what the call was for. So a
   * not-found in it is `absent` only if it names the caller's `resource`.
   */
  readonly needsResource?: true;
}

/**
 * For a format's pattern: the place where an error can begin. That is the start of a line, or after
 * a wrapper's `: `, a log field's `=` or the `] ` that ends klog's header.
 */
export const ERROR_START = String.raw`(?<=^\t?|[:=\]] ?)`;

/** A reason, and what a reply must show for it. All the conditions that are given must hold. */
export interface Rule {
  readonly reason: ClassifierReason;
  /** Replaces the reason's usual hint. */
  readonly hint?: string;
  /**
   * One of the reply's codes is one of these. Codes are compared word by word, so `QuotaExceeded` is
   * also `QUOTA_EXCEEDED`, and `*` stands for any words or none. If the rule has no other condition and
   * gives no absence, a code of several words is also known where no cloud's layout surrounds it.
   */
  readonly codes?: readonly string[];
  readonly statuses?: readonly (number | `${number}xx`)[];
  readonly hasBody?: boolean;
  /**
   * The message has one of these, as whole words or as a match of the pattern. Both see it in lower
   * case, with each quoted name and URL as a run of `_`.
   */
  readonly says?: readonly (string | RegExp)[];
  /** The message has exactly this, quotes included. For a name that is evidence itself. */
  readonly quotes?: string;
  /** Matches the name of what is missing, which is empty if the reply names nothing. */
  readonly subject?: RegExp;
  /**
   * The reason becomes `not-found` if the caller's `resource` is the very thing that is missing: the answer names it,
   * or names only its kind, and the request was for a thing of that kind.
   */
  readonly absentIfAsked?: true;
  /** Replaces the provider's `absentStatuses`. */
  readonly absentStatuses?: readonly number[];
  /**
   * The code or status covers many causes. If a wording in the message gives one of these reasons,
   * the first of them is the answer.
   */
  readonly yieldsTo?: readonly ClassifierReason[] | "any";
  /** It yields only to strong phrases. A 403 that says "the account is locked" is not about a busy object. */
  readonly ignoresWeakPhrases?: true;
}

/**
 * Words to look for, in lower case. They match whole words, and never a part of a name or URL.
 * - A string matches anywhere.
 * - `clause` matches only with nothing else between the punctuation, as in `failed: timeout`.
 * - `pattern` needs the flag `y`. It is tried at each word that is one of `from`.
 */
export type Phrase =
  | string
  | { readonly clause: string }
  | { readonly from: readonly string[]; readonly pattern: RegExp };

/** Phrases that mean the same. */
export interface Wording {
  readonly reason: ClassifierReason;
  readonly hint?: string;
  /** Strong phrases: each says what went wrong. */
  readonly says?: readonly Phrase[];
  /** Weak phrases: they turn up in errors of other kinds too, so they count only if nothing else does. */
  readonly suggests?: readonly Phrase[];
  /** If nothing definite is found, an earlier wording with one of these reasons is the answer. */
  readonly yieldsTo?: readonly ClassifierReason[];
}

/** Errors that are known by an exact `code`, `name` or `message`, and in a log by the same words. */
export interface ClientErrors {
  readonly reason: ClassifierReason;
  readonly codes?: readonly string[];
  readonly messages?: readonly string[];
}

/** One of those, once it has been recognised. */
export interface ClientError {
  readonly reason: ClassifierReason;
  readonly code?: string;
}

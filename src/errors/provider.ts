import type { Reason } from "./reasons.js";

/**
 * All that the classifier knows of one source of errors.
 *
 * Two idioms recur in the patterns. `"_+"` or `\W_+\W` is a quoted name, which has been blanked by then.
 * `(?<=^|[:=\]] ?)` is where an error can begin: at the start, or after a wrapper's colon, a log
 * field's `=` or the `]` that ends klog's header.
 */
export interface Provider {
  /** Left out by the sources that are no service: runtimes, and HTTP itself. */
  readonly name?: string;
  /** How its error bodies, and its SDKs' error objects, are laid out. The first that fits is used. */
  readonly shapes?: readonly Shape[];
  /**
   * How its clients print a reply. Named groups give `status`, `code`, `method`, `url` and
   * `message`; without that last group, the message or body is whatever follows. A group such as
   * `as404` holds words that stand for that status. Each needs the flags `dg`, and sees the text
   * with quoted names and URLs blanked by `_`.
   */
  readonly formats?: readonly RegExp[];
  /** What its replies mean. The first rule that fits decides; if none does, the status decides. */
  readonly rules?: readonly Rule[];
  /** The statuses with which it reports absence. Default: 404. */
  readonly absentStatuses?: readonly number[];
  /** What its IDs look like. A missing thing with another name is absent only if it was asked for. */
  readonly ids?: RegExp;
  /** Matches the answers about what is mostly fetched for the sake of other work, such as a Secret. */
  readonly supplies?: RegExp;
  /** It may say of a new object that it does not exist. */
  readonly lags?: true;
  /** Its requests are all posted to one path, so method and URL say nothing about their target. */
  readonly isRpc?: true;
  /** Its messages pass on other services' errors, as a CSI driver's do. */
  readonly relays?: true;
  /** Its clients' own words, looked for in any text that is no reply. Matched like `says`. */
  readonly phrases?: Readonly<Partial<Record<Reason, RegExp>>>;
  /**
   * The exact `code`, `name` or `message` of the errors that its JavaScript clients raise: plain
   * alternatives, which are looked up in a table.
   */
  readonly clientErrors?: Readonly<Partial<Record<Reason, RegExp>>>;
}

/** A dotted path into an object, or a pattern whose groups pick from markup. */
export type Selector = string | RegExp;

/** Where one layout keeps its facts. */
export interface Shape {
  /** Paths, with a pattern for the text at each, if any. The empty path is the body itself. */
  readonly when: Readonly<Record<string, RegExp>>;
  /** The most specific first. */
  readonly codes?: readonly Selector[];
  /** The code, where the layout itself implies one. */
  readonly code?: string;
  readonly message: Selector;
  readonly status?: Selector;
  /** What is missing, where the message does not say. */
  readonly subject?: Selector;
  /** A wait in seconds, or a date. */
  readonly retryAfter?: Selector;
}

/** A reason, and the conditions for it. All that are given must hold. */
export interface Rule {
  readonly reason: Reason;
  /** Matches one of the codes, whole, in any case and without its underscores. */
  readonly code?: RegExp;
  readonly status?: readonly (number | `${number}xx`)[];
  readonly hasBody?: true;
  /** Matches whole words of the message, in any case, and never a part of a name or URL. */
  readonly says?: RegExp;
  /** Matches the name of what is missing; that is empty if the reply names nothing. */
  readonly subject?: RegExp;
  /** Others usually refer to this thing, so it is absent only if the caller asked for it by name. */
  readonly absentIfAsked?: true;
  /** The code is a catch-all: a phrase in the message outranks it. */
  readonly weak?: true;
}

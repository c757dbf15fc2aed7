/**
 * A field of a cloud's reply that may be missing or `null`.
 * @inline
 */
export type Maybe<T> = T | null | undefined;

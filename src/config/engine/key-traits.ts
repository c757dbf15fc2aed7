/** What many rows of keys share. Each is text, unless its row gives another type. */
import { TEXT } from "./value-types.js";

/** No other kind of file has the key. */
export const OWN = { type: TEXT, identifiesCloud: true } as const;
/** Its value must be exactly what the cloud holds. */
export const EXACT = { type: TEXT, mustMatchCloud: true } as const;
/** It decides who logs in, or to which project. */
export const LOGIN = { type: TEXT, decidesLogin: true } as const;

export const OWN_EXACT = { ...OWN, ...EXACT } as const;
export const OWN_LOGIN = { ...OWN, ...LOGIN } as const;
export const EXACT_LOGIN = { ...EXACT, ...LOGIN } as const;
export const OWN_EXACT_LOGIN = { ...OWN, ...EXACT_LOGIN } as const;

import type { Form, PartName } from "./form.js";
import { type Id, findSpellings, SCHEMELESS_PROVIDERS } from "./providers.js";

export const MAX_LENGTH = 1024;

/** What an ID was read as. `isLoose`: only because the controller does not check. */
export interface Reading {
  readonly id: Id;
  readonly isLoose: boolean;
}

export function isScheme(text: string): boolean {
  return /^[a-z][a-z\d+.-]*$/.test(text);
}

/** Whatever stands before `://`. */
export function readScheme(text: string): string | undefined {
  const end = text.indexOf("://");
  return end < 0 ? undefined : text.slice(0, end);
}

/** The provider, and any other whose IDs its controller reads. */
export function listWithSibling(provider: string): string[] {
  const { sibling } = findSpellings(provider);
  return sibling ? [provider, sibling] : [provider];
}

function readForms(text: string, provider: string, forms: readonly Form[] = []): Id | undefined {
  for (const form of forms) {
    const parts = form.read(text);
    if (parts?.instanceId === undefined) continue;
    // A spread of a match's groups takes five times as long as the match.
    const id: Partial<Record<keyof Id, string | undefined>> = { provider };
    for (const name in parts) id[name as PartName] = parts[name as PartName];
    return id as Id;
  }
  return undefined;
}

/** The ID that `text` spells in one of the forms of the provider that it names itself. */
export function readStrictly(text: string): Id | undefined {
  const scheme = readScheme(text);
  for (const name of scheme === undefined ? SCHEMELESS_PROVIDERS : [scheme].filter(isScheme)) {
    const { forms, accepts } = findSpellings(name);
    const id = readForms(text, name, forms);
    if (id && accepts?.(id) !== false) return id;
  }
  return undefined;
}

/** The ID as the controller of `provider` reads it or, with no provider, read strictly. */
export function read(text: string, provider: string | undefined): Reading | undefined {
  const strict = readStrictly(text);
  if (strict && (provider === undefined || listWithSibling(provider).includes(strict.provider))) {
    return { id: strict, isLoose: false };
  }
  if (provider === undefined) return undefined;
  // A bare OCID would fit many a short form, but it says whose it is.
  if (strict && readScheme(text) === undefined) return undefined;
  const { shortForms, looseForms } = findSpellings(provider);
  const short = readForms(text, provider, shortForms);
  const id = short ?? readForms(text, provider, looseForms);
  return id && { id, isLoose: !short };
}

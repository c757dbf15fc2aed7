import { type Diagnostic, quoteText } from "../shared/result.js";
import type { ProviderIdCode } from "../shared/codes/providerid.js";
import { isKnown, findSpellings } from "./providers.js";
import { listWithSibling, isScheme, MAX_LENGTH, readStrictly, readScheme } from "./read.js";

// Blanks, unseen characters, quotes, and what templates, shells and URLs leave behind.
const STRAY = /[\s\p{C}\p{Pi}\p{Pf}"'`{}<>$%?#\\]|(?<=\/)\.+$/u;

function error(code: ProviderIdCode, message: string, hint: string): Diagnostic {
  return { code, severity: "error", message, hint };
}

/** The provider's forms, for a hint. */
export function describeForms(provider: string): string {
  return findSpellings(provider).forms.slice(0, 3).join(" or ");
}

/** Why a value that is not text of a sensible length cannot be a provider ID. */
export function reportUnreadable(value: unknown): Diagnostic {
  if (typeof value === "string" && value.length > MAX_LENGTH) {
    const message = `The provider ID is longer than ${MAX_LENGTH} characters.`;
    return error("provider-id-too-long", message, "Pass one Node's spec.providerID.");
  }
  if (typeof value === "string" || value == null) {
    return error(
      "provider-id-empty",
      "The provider ID is empty: the Node is not initialised yet.",
      "A cloud controller sets it when it removes the Node's uninitialized taint.",
    );
  }
  const message = "The provider ID is not text.";
  return error("provider-id-not-text", message, "Pass the Node's spec.providerID.");
}

// What nearly every ID is made of. It is far quicker to test than STRAY.
const PLAIN = /^[\w/:.-]*\w$/;

export const hasStrayCharacter = (text: string) => !PLAIN.test(text) && STRAY.test(text);

export function findStrayCharacter(text: string): Diagnostic | undefined {
  const stray = hasStrayCharacter(text) && STRAY.exec(text);
  if (!stray) return undefined;
  return {
    ...error(
      "provider-id-stray-character",
      `The provider ID ${quoteText(text)} has a stray ${quoteText(stray[0])}.`,
      "Look for quotes, a line break or an unfilled template variable where it is set.",
    ),
    column: stray.index + 1,
    endColumn: stray.index + 1 + stray[0].length,
  };
}

export function looksDamaged(text: string, provider: string): Diagnostic {
  return {
    code: "provider-id-damaged" satisfies ProviderIdCode,
    severity: "warning",
    message: `The ${provider} controller accepts ${quoteText(text)}, but it looks damaged.`,
    hint: `The form is ${describeForms(provider)}.`,
  };
}

/** The same ID with the slashes that its provider wants, if that is all that is wrong. */
function correctSlashes(text: string): string | undefined {
  const [, scheme = "", rest = ""] = /^([^:/]+):\/*([^]*[^/])\/*$/.exec(text) ?? [];
  if (!isKnown(scheme)) return undefined;
  return [`${scheme}://${rest}`, `${scheme}:///${rest}`].find(readStrictly);
}

/** Why `text` fits no form. */
export function explainMisfit(text: string, provider: string | undefined): Diagnostic {
  const subject = `The provider ID ${quoteText(text)}`;
  const scheme = readScheme(text);
  if (scheme !== undefined && !isScheme(scheme)) {
    const message = `${subject} does not start with a provider's name in lower case.`;
    const hint = "A scheme is a lower-case letter, then letters, digits, +, - or dots.";
    return error("provider-id-bad-scheme", message, hint);
  }
  const named = scheme ?? readStrictly(text)?.provider;
  if (provider !== undefined && named !== undefined && !listWithSibling(provider).includes(named)) {
    const message = `${subject} is not for ${provider}.`;
    return error("provider-id-wrong-provider", message, `The form is ${describeForms(provider)}.`);
  }
  const corrected = correctSlashes(text);
  if (corrected !== undefined) {
    const message = `${subject} has the wrong number of slashes.`;
    return error("provider-id-slashes", message, `The right form is ${corrected}`);
  }
  const expected = named ?? provider ?? (text.startsWith("ocid1.") ? "oci" : undefined);
  if (expected === undefined) {
    const hint = "Write PROVIDER://…, or name the provider if its controller reads bare IDs.";
    return error("provider-id-no-scheme", `${subject} does not say whose it is.`, hint);
  }
  const message = `${subject} does not fit any form that ${expected} has.`;
  return error("provider-id-malformed", message, `The form is ${describeForms(expected)}.`);
}

export function refuseProviderOption(): Diagnostic {
  const message = "The provider that was asked for cannot be the scheme of an ID.";
  return error("invalid-provider", message, 'Name it as its IDs do, such as "openstack".');
}

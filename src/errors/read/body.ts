import type { Evidence } from "../evidence.js";
import type { Provider, Shape } from "../provider.js";
import { PROVIDERS } from "../providers/index.js";
import type { Budget } from "./budget.js";
import { asStatus, firstTextAt, textAt } from "./values.js";

const USUAL_MESSAGES = ["", "message", "error.message", "error", "detail", "title"];

function fits(value: unknown, { when }: Shape): boolean {
  return Object.entries(when).every(([path, pattern]) => pattern.test(textAt(value, path) ?? ""));
}

function codesOf(value: unknown, { code, codes = [] }: Shape): string[] {
  const stated = codes.map((selector) => textAt(value, selector));
  // AWS's JSON protocols may put a namespace and `#` first.
  return [code, ...stated].flatMap((each) => each?.split("#").at(-1) ?? []);
}

/** What `value` says, if it has some provider's layout. Those of `expected` are tried first. */
export function readShape(
  value: unknown,
  budget: Budget,
  expected?: Provider,
): Evidence | undefined {
  for (const provider of expected ? [expected, ...PROVIDERS] : PROVIDERS) {
    const shape = provider.shapes?.find((each) => fits(value, each));
    if (!shape) continue;
    return {
      provider,
      hasBody: true,
      message: budget.take(textAt(value, shape.message) ?? ""),
      codes: codesOf(value, shape),
      status: asStatus(textAt(value, shape.status)),
      subject: textAt(value, shape.subject),
      retryAfter: textAt(value, shape.retryAfter),
    };
  }
  return undefined;
}

/** What a body of no known layout says, such as a proxy's page. */
export function readForeignBody(body: unknown, budget: Budget): Evidence | undefined {
  const message = budget.take(firstTextAt(body, USUAL_MESSAGES) ?? "").trim();
  return message ? { message, hasBody: true } : undefined;
}

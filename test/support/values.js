/** Freezes `value` all the way down, so that code which changes its argument throws. */
export function deepFreeze(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}

/** An object that throws at every attempt to look at it. */
export function unreadable() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

/** The codes of a list of diagnostics, or of a result that has one. */
export function codesOf(outcome) {
  return (outcome.diagnostics ?? outcome).map(({ code }) => code);
}

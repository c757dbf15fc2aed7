import { type Classification, classifyError } from "../errors/index.js";
import { type ClassifierReason, type ClientOwnReason, REASONS } from "../errors/reasons.js";
import { isTimeout } from "./http/abort.js";

/** What can go wrong that only the client can tell. */
export const CLIENT_REASONS = {
  "invalid-config": {
    kind: "permanent",
    hint: "Fix the config. The check command shows each problem in its line.",
  },
  "invalid-proxy": {
    kind: "permanent",
    hint: "Write the proxy as http://user:password@host:port, with the password percent-encoded.",
  },
  "proxy-refused": {
    kind: "permanent",
    hint: "Have the proxy allow this host and port, or add the host to NO_PROXY.",
  },
  "proxy-cannot-connect": {
    kind: "retryable",
    hint: "Check that the proxy can resolve and reach the host, or add the host to NO_PROXY.",
  },
  "reply-too-large": {
    kind: "permanent",
    hint: "No OpenStack reply is this large. Check the endpoint, and any proxy before it.",
  },
  "endless-listing": {
    kind: "unknown",
    hint: "The pages of a list repeat or never end. Check any proxy or cache before the service.",
  },
  "identity-v3-missing": {
    kind: "permanent",
    hint: "Check that auth-url is Keystone's address. It usually ends in /v3.",
  },
  "token-not-for-project": {
    kind: "permanent",
    hint: "Set tenant-id or tenant-name. Without a project, a token sees no servers.",
  },
  "token-rejected": {
    kind: "auth",
    hint:
      "Check the application credential's access rules, then that the service's " +
      "[keystone_authtoken] names this Keystone and that their clocks agree.",
  },
  "service-not-in-catalog": {
    kind: "permanent",
    hint: "Check that the login is scoped to a project, and that this cloud offers the service.",
  },
  "region-not-in-catalog": {
    kind: "permanent",
    hint: "Set region to one of the catalog's, in the same letter case.",
  },
  "interface-not-in-catalog": {
    kind: "permanent",
    hint: "Set os-endpoint-type to one of the catalog's interfaces, or leave it out for public.",
  },
  "region-ambiguous": {
    kind: "permanent",
    hint: "Set region. The catalog has several, and the server may be in another.",
  },
  "foreign-region": {
    kind: "permanent",
    hint: "The provider ID names a region other than the config's. Ask with that region's config.",
  },
  "foreign-provider-id": {
    kind: "permanent",
    hint: "The Node's provider ID is not of the form openstack:///<the server's UUID>.",
  },
  "being-deleted": {
    kind: "retryable",
    hint: "Nova still shows the server, as DELETED. Ask again: it will soon say that it is gone.",
  },
  "node-unnamed": {
    kind: "permanent",
    hint: "The Node has neither a provider ID nor a name to look for.",
  },
  "name-not-found": {
    kind: "unknown",
    hint: "Nova lists no server of the Node's name, which proves nothing. Check the two names, or give kubelet --provider-id.",
  },
  "config-names-missing-resource": {
    kind: "permanent",
    hint: "Use the names and IDs that this project sees. Names must match exactly, letter case included.",
  },
  "name-shared": {
    kind: "permanent",
    hint: "Several servers have the Node's name. Rename them, or give kubelet --provider-id.",
  },
} as const satisfies Record<ClientOwnReason, Pick<Classification, "kind" | "hint">>;

/** These replace the classifier's general hints with ones that name the settings of cloud.conf. */
const OWN_HINTS: Readonly<Record<string, string>> = {
  timeout: "Check the service's load and the route to it, or raise request-timeout.",
  "tls-untrusted": "Set ca-file to the CA that issued the server's certificate.",
  unauthenticated:
    "Keystone does not say which is wrong: the password or secret, the user, the domain or the project. " +
    "Check each, and that the user has a role in the project.",
} satisfies Partial<Record<ClassifierReason, string>>;

export type ClientReason = keyof typeof CLIENT_REASONS | ClassifierReason;

function isClassifierReason(reason: ClientReason): reason is ClassifierReason {
  return !(reason in CLIENT_REASONS);
}

export function describeReason(reason: ClientReason): Classification {
  return isClassifierReason(reason)
    ? { ...REASONS[reason] }
    : { reason, ...CLIENT_REASONS[reason] };
}

/**
 * A failure on its way up to an `unknown` observation or a probe's step. It is never `absent`,
 * whatever was not found, and its message holds no text of a server's but through `Secrets.quote`.
 */
export class Fault extends Error {
  readonly classification: Classification;

  constructor(message: string, classification: Classification) {
    super(message);
    const { kind, reason, hint } = classification;
    this.classification = {
      ...classification,
      ...(kind === "absent"
        ? describeReason("unproven-not-found")
        : { hint: OWN_HINTS[reason] ?? hint }),
    };
  }
}

export function makeFault(reason: ClientReason, message: string): Fault {
  return new Fault(message, describeReason(reason));
}

export function describeTimeout(reason: ClientReason, subject: string, timeoutMs: number): Fault {
  return makeFault(reason, `${subject} did not end within ${timeoutMs / 1000} s.`);
}

/** `error` as a fault of `subject`. Its own message is left behind, since it may quote a secret. */
export function toFault(error: unknown, subject = "The request"): Fault {
  if (error instanceof Fault) return error;
  const classification = classifyError(error);
  const { status, code, reason } = classification;
  const evidence = status === undefined ? (code ?? reason) : `status ${status}`;
  return new Fault(`${subject} failed (${evidence}).`, classification);
}

/** Why `signal` aborted. The caller's own reason could be anything, so only its kind is read. */
export function abortFault(signal: AbortSignal): Fault {
  return makeFault(isTimeout(signal.reason) ? "timeout" : "canceled", "The call was aborted.");
}

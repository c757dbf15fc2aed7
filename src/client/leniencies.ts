/**
 * The faults in a cloud's set-up that this client works around and gophercloud, the library of the
 * Go controllers, does not. The probe and the preview warn of them, because they speak for Go.
 */
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import type { Diagnostic } from "../shared/result.js";

/** Each takes a URL or a host that is already safe to print. */
const LENIENCIES = {
  "keystone-advertises-other-origin": (advertised: string) => ({
    message: `Keystone advertises its API at ${advertised}, and the Go controllers send their login there.`,
    hint: "End auth-url in /v3, which makes them use it as it is, or fix Keystone's public_endpoint.",
  }),
  "neutron-url-has-version": (url: string) => ({
    message: `The catalog's Neutron URL ${url} ends in /v2.0. gophercloud 2.8 adds another, and gets 404.`,
    hint: "Ask the cloud's operator to register Neutron's URL without the version.",
  }),
  "nova-url-lacks-version": (url: string) => ({
    message: `The catalog's Nova URL ${url} has no version. The Go controllers add none, so their requests miss the API.`,
    hint: "Ask the cloud's operator to register Nova's URL with /v2.1. Go takes any 404 for a deleted server.",
  }),
  "certificate-without-san": (host: string) => ({
    message: `The certificate of ${host} names it only in its Common Name, which Go does not accept.`,
    hint: "Have the certificate issued again, with the host as a subject alternative name.",
  }),
};

/** Called each time that the client works around one. */
export type OnLeniency = (code: keyof typeof LENIENCIES, subject: string) => void;

/** Collects one warning for each leniency, however often it is met. */
export class LeniencyLog {
  readonly #seen = new Set<string>();
  readonly #fresh: Diagnostic[] = [];

  readonly note: OnLeniency = (code, subject) => {
    const { message, hint } = LENIENCIES[code](subject);
    if (!this.#seen.has(message)) this.#fresh.push({ code, severity: "warning", message, hint });
    this.#seen.add(message);
  };

  /** The warnings that have come since the last call. */
  take(): Diagnostic[] {
    return this.#fresh.splice(0);
  }
}

/** Node's own check of a certificate's names, which also reports a match by Common Name alone. */
export function createIdentityCheck(onCommonNameOnly: (host: string) => void) {
  return (host: string, certificate: PeerCertificate): Error | undefined => {
    const mismatch = checkServerIdentity(host, certificate);
    const withoutCommonName = { ...certificate, subject: { ...certificate.subject, CN: "" } };
    if (!mismatch && checkServerIdentity(host, withoutCommonName)) onCommonNameOnly(host);
    return mismatch;
  };
}

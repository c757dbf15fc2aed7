import type { Provider } from "../provider.js";

/** Hetzner Cloud. hcloud-go prints `message (code)` or `message (code, correlation ID)`. */
export const hetzner: Provider = {
  name: "hetzner",
  shapes: [
    { when: { "error.code": /^[a-z_]+$/ }, codes: ["error.code"], message: "error.message" },
  ],
  formats: [
    // Any word can stand in brackets, so a code of one word must be a known one, and end the error.
    /(?<=^|[:=\]] |=)(?<message>\w[^\n:=[\]]{0,200}) \((?<code>[a-z]+_[a-z_]+|unauthorized|forbidden|conflict|locked|timeout|maintenance|protected|unavailable)(, \w+)?\)(?!: [^[]| \w+ )/dgm,
  ],
  rules: [
    // A plain word, as in "server type not found", is no ID.
    {
      reason: "not-found",
      code: /NotFound/,
      says: /^(server|volume|load.balancer|network|firewall|\w+_ip|floating ip) (with id )?(\W_+\W |\d+ )?not found$/,
    },
    { reason: "forbidden", code: /TokenReadonly/ },
    { reason: "busy", code: /Locked/ },
    { reason: "unavailable", code: /Maintenance|BadGateway|(Robot)?Unavailable/ },
    { reason: "server-error", code: /(Service|Server|Unknown)Error/ },
    { reason: "no-capacity", code: /ResourceUnavailable|PlacementError|NoSpaceLeft.*/ },
    { reason: "already-exists", code: /UniquenessError|.*Already(Defined|Added)/ },
    { reason: "blocked", code: /Protected|ResourceLocked|ServerNot.*/ },
    { reason: "unsupported", code: /Deprecated.*/ },
    { reason: "invalid-request", code: /Invalid.*|JsonError|IpNot.*/ },
  ],
};

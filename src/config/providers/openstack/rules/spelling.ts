/** How people get OpenStack's names wrong: they know them from clouds.yaml, openrc and installers. */
import { simplifyName } from "../../../../shared/suggest.js";
import type { SpellingHabits } from "../../../engine/spelling.js";

/** The same for `tenant-id` and `OS_PROJECT_ID`, and for `application-credential-id` and `app_cred_id`. */
function extractEssence(name: string): string {
  return simplifyName(name.replace(/^os[-_]/i, ""))
    .replace("project", "tenant")
    .replace(/^app(?:lication)?cred(?:ential)?s?/, "applicationcredential");
}

/** Each pattern is matched against the essence of a name, such as `internalnetworkid`. */
const ADVICE: NonNullable<SpellingHabits["advice"]> = [
  [
    /^(internal|public)networkids?$/,
    "Networks are matched by name only: use internal-network-name or public-network-name.",
  ],
  [
    /^floating(ip)?network(name)?$|^externalnetwork$/,
    "Give the network's ID as floating-network-id.",
  ],
  [
    /^(subnet|network|router|flavor)(name)?$/,
    "Give its ID: the key ends in -id, and takes no name.",
  ],
  [/^tenant$/, "Write tenant-name or tenant-id."],
  [/^(default)?domain$/, "Write domain-name or domain-id."],
  [/^(user|tenant)domain$/, "Write user-domain or tenant-domain, followed by -name or -id."],
  [/^disabled?$/, "To turn load balancers off, write enabled = false in [LoadBalancer]."],
  [/^(ssl|tls)?verify$/, "To skip verification write tls-insecure = true; better, set ca-file."],
  [
    /^(authtype|(identity|auth)(api)?version)$/,
    "Remove it: the login follows from the keys that are set.",
  ],
  [/^ipv6/, "IPv6 is on unless ipv6-support-disabled = true is set in [Networking]."],
  [/^(https?|no)proxy$/, "Set HTTPS_PROXY and NO_PROXY in the Pod's environment."],
  [/^eof$/, "Remove it: it ends a here-document of the shell."],
  [/^clustername$/, "Pass it as the --cluster-name flag."],
];

export const SPELLING: SpellingHabits = { essence: extractEssence, advice: ADVICE };

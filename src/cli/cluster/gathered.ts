import type { ClusterDiagnostic, ClusterLog, NotChecked } from "../../cluster/index.js";
import type { CommandError } from "../command.js";
import type { Location } from "../report/annotations.js";

/** What was read of a cluster, from files or through kubectl. */
export interface Gathered {
  readonly objects: readonly unknown[];
  readonly logs: readonly ClusterLog[];
  readonly completeKinds?: readonly string[];
  /** Where each object stands, by `formatKey` of its name. */
  readonly locations?: ReadonlyMap<string, Location>;
  /** What is wrong with the text itself: it is not valid YAML, or there is none. */
  readonly broken?: readonly ClusterDiagnostic[];
  /** The files that could not be read. */
  readonly unread?: readonly CommandError[];
  /** What kubectl was refused. */
  readonly missed?: readonly NotChecked[];
}

import { recorded } from "../../support/cases.js";

/**
 * What each cloud answers in each situation: the HTTP status, which is all that the upstream rule
 * looks at, and the observation that the library makes of the whole answer.
 */
export function createAnswers(library) {
  const { observeError, openStackInstance, ociInstance, ociInstanceFromList } = library;
  const timeout = { observation: observeError({ code: "ETIMEDOUT" }, { resource: "any" }) };
  const failed = (error, resource = "any") => ({
    status: error.statusCode,
    observation: observeError(error, { resource }),
  });
  const shared = {
    timeout,
    outage: failed({ statusCode: 503, body: "Service Unavailable" }),
    badProxy: failed({ statusCode: 404, body: "<html><title>404 Not Found</title></html>" }),
  };

  const novaFailure = (id) => {
    const { status, headers, body, request } = recorded(id);
    return failed({ statusCode: status, headers, body }, request.path.split("/").at(-1));
  };
  const nova = (id) => ({
    status: 200,
    observation: openStackInstance({ server: recorded(id).body }),
  });
  const openstack = {
    ...shared,
    running: nova("nova.server-four-nic"),
    stopped: nova("nova.server-shutoff"),
    forbidden: failed({ statusCode: 403, body: { forbidden: { code: 403, message: "Policy" } } }),
    unseen: novaFailure("nova.other-project"),
    // The client adds `final` when Nova's record of the server's actions shows the delete.
    justDeleted: { status: 404, observation: { state: "absent", final: true } },
    longDeleted: novaFailure("nova.deleted"),
  };

  const id = "ocid1.instance.oc1.iad.wanted";
  const record = (lifecycleState) => ({
    status: 200,
    isTerminal: lifecycleState === "TERMINATED",
    observation: ociInstance({ instance: { id, lifecycleState } }),
  });
  const unlisted = {
    status: 404,
    observation: ociInstanceFromList({ instanceId: id, instances: [], complete: true }),
  };
  const oci = {
    ...shared,
    running: record("RUNNING"),
    stopped: record("STOPPED"),
    forbidden: failed({ statusCode: 404, serviceCode: "NotAuthorizedOrNotFound" }, id),
    unseen: unlisted,
    justDeleted: record("TERMINATED"),
    longDeleted: unlisted,
  };
  return { openstack, oci };
}

/** The recorded answers are about one machine. This gives the same observation about another. */
export function readdress(observation, { node, successor }) {
  const providerId = node.spec.providerID;
  if (observation.state === "present")
    return { state: "present", value: { providerId, shutdown: observation.value.shutdown } };
  const isReplaced =
    observation.state === "absent" && ["running", "stopped"].includes(successor?.answer);
  return {
    ...observation,
    about: providerId,
    replacedBy: isReplaced ? successor.node.spec.providerID : undefined,
  };
}

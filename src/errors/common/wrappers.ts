/**
 * Words that a program puts around every failure of some kind, whatever its cause. They are taken off before
 * anything is matched. Most wrappers, such as "failed to ensure load balancer", match no phrase and need no row.
 */
export const WRAPPERS: readonly RegExp[] = [
  // The service controller: error processing service shop/web (retrying with exponential backoff): ...
  /\((?:will retry|retrying [\w. ]{1,40})\)/,
  // Volume operations: No retries permitted until 2030-01-02 03:04:05 +0000 UTC (durationBeforeRetry 2m0s). Error: ...
  /No retries permitted until [^(\n]{1,80}\([\w. ]{1,40}\)/,
  // A question is no answer: Error checking if PD ("a") is already attached to current node ("b")
  /(?:already|is) (?:attached|exists|in use)(?<=[Cc]heck\w* (?:if|whether) (?:(?!: )[^=\n]){1,300})/,
  // kubectl prints this for an event's age if the clocks differ.
  /<invalid>/,
  // Any work queue: error syncing 'web': ..., requeuing
  /, requeuing$/,
  // Google's ingress controller: loadbalancer web does not exist: ...
  /does not exist(?<=loadbalancer \S{1,100} does not exist)(?=: )/,
  // The provisioner: Temporary error received, adding PVC to claims in progress
  /(?:Temporary|Final) error received, \w+ PVC[^\n]{1,300}?claims in progress/,
  // The resizer: Mark PVC "a" as resize as in progress failed: ...
  /as resize as in progress/,
  // Terraform's provider for OCI ends any error with this.
  /Please retry or contact support/,
  // Terraform points to the source:  with a.b,\n  on main.tf line 9, in resource "a" "b":\n   9: resource "a" "b" {
  // What follows that is the same error's detail, and joins its line.
  /\n\s{1,40}(?:with \S{1,300},\s{1,40})?on \S{1,300} line \d+, in .{1,300}(?:\n\s{0,40}\d+: .*)*(?:\s{1,40}(?= (?!Error: )\S))?/,
  // Its debug log, and a CI job's, put the time before each line of a body.
  /\n\d{4}-\d\d-\d\dT\S{9,30} (?:\[DEBUG\] \S{1,100}: )?(?= {2,40}["{}\]]|\})/,
  // Before 0.12 it ended with a paragraph of advice.
  /Terraform does not automatically rollback[^]{0,300}?your infrastructure\./,
  // Google's client for Python repeats the message, with quotes that do not pair up.
  /\. Details: "(?:(?!\. Details).){0,2000}?">/,
  /\nNeutron server returns request_ids: \[[^\]\n]{0,200}\]/,
];

import { formatList } from "../../shared/listed.js";
import { isObject } from "../../shared/replies.js";
import { quoteText } from "../../shared/result.js";
import { CommandError, EXIT } from "../command.js";

/** The only machine of a file, or the one whose field `key` is what `--instance` gave. */
export function chooseMachine(
  machines: readonly unknown[],
  key: string,
  wanted: string | undefined,
): unknown {
  const readName = (machine: unknown) => (isObject(machine) ? String(machine[key]) : "");
  const matches =
    wanted === undefined ? machines : machines.filter((each) => readName(each) === wanted);
  if (matches.length === 1) return matches[0];
  if (machines.length === 0) throw new CommandError("the input holds no machine", EXIT.problems);
  const names = formatList(machines, (machine) => quoteText(readName(machine)));
  throw new CommandError(`choose one machine with --instance: ${names}`);
}

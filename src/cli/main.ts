import { EXIT } from "./command.js";
import { runCommand } from "./dispatch.js";
import { describeSystemError } from "./input.js";
import { complain } from "./output.js";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early. That is no fault, and changes no verdict.
  if (error.code === "EPIPE") return;
  complain(`cannot write the output: ${describeSystemError(error)}`);
  process.exit(EXIT.usage);
});
// When standard error itself fails, there is nowhere left to say so.
process.stderr.on("error", () => undefined);

// The bundle is CommonJS, which has no `await` at its top level.
void runCommand(process.argv.slice(2)).then((status) => (process.exitCode = status));

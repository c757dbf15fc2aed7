import { PROVIDERS } from "../../src/config/providers/index.js";

/** Each way in which a registered provider's file can be written, with the options that choose it. */
export function dialectsInUse() {
  return Object.values(PROVIDERS).flatMap((provider) =>
    provider.consumers.flatMap((consumer) =>
      provider.formats
        .map((format) => ({
          provider: provider.name,
          consumer,
          format,
          dialect: provider.chooseDialect([], { consumer, format }),
        }))
        // A consumer that reads one format only gets that one, whatever is asked for.
        .filter(({ format, dialect }) => dialect.format.name === format),
    ),
  );
}

// What the core may use besides the language. Every runtime has these, and none has a side effect.
// Only tsconfig.core.json reads this file.

declare function atob(base64: string): string;
declare function btoa(bytes: string): string;
declare function structuredClone<Value>(value: Value): Value;

declare class TextEncoder {
  encode(text: string): Uint8Array;
}

declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal: boolean; ignoreBOM: boolean });
  decode(bytes: Uint8Array): string;
}

declare class URL {
  static canParse(url: string): boolean;
  constructor(url: string);
  readonly hostname: string;
}

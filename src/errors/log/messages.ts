// Puts back together the lines that a program printed, from the pieces in which they were stored.
import { type Piece, readLine, readRecord } from "./envelopes.js";
import { append } from "./lines.js";

/** These two keep memory bounded, whatever the file holds. */
const MAX_UNFINISHED_LINES = 100;
const MAX_LINES_OF_A_RECORD = 200;

// A field of `journalctl -o json-pretty`, or of a record that jq has indented: `  "_PID" : "1",`
const RECORD_GOES_ON = /^\s+("[A-Z_][A-Z\d_]*" ?:|[\d\]])/;
// A record's last line, with a comma if `jq --slurp` has put it in a list
const RECORD_CLOSES = /^\s*\},?\s*$/;

// eslint-disable-next-line no-control-regex -- a colour code begins with the escape character
const COLOUR_CODE = /\x1b\[[\d;?]*[A-Za-z]/g;

/** A whole line as the program printed it. */
export interface Message extends Piece {
  /** Where it starts in the file, counted from 1. */
  readonly line: number;
}

export class MessageAssembler {
  #count = 0;
  readonly #finished: Message[] = [];
  /** By writer, since standard output and standard error may take turns in the middle of a line. */
  readonly #unfinished = new Map<string, Message>();
  /** The lines since a `{` that stood alone, while they may be one indented record of journald. */
  readonly #held: string[] = [];

  /** The messages that these lines complete, without envelopes or colour codes. */
  add(lines: readonly string[]): Message[] {
    for (const line of lines) this.#addLine(line);
    return this.#finished.splice(0);
  }

  /** What a log that is cut short has left open. */
  end(): Message[] {
    this.#release();
    for (const message of this.#unfinished.values()) this.#finish(message);
    return this.#finished.splice(0);
  }

  #addLine(line: string): void {
    const isHolding = this.#held.length > 0;
    const goesOn =
      isHolding && this.#held.length < MAX_LINES_OF_A_RECORD && RECORD_GOES_ON.test(line);
    const closes = isHolding && RECORD_CLOSES.test(line);
    if (goesOn || closes) {
      this.#held.push(line);
      if (closes) this.#release();
      return;
    }
    if (isHolding) this.#release();
    if (line.trim() === "{") this.#held.push(line);
    else this.#addPiece(readLine(line), 1);
  }

  #release(): void {
    const lines = this.#held.splice(0);
    const piece = readRecord(lines.join("").trim().replace(/,$/, ""));
    if (piece) this.#addPiece(piece, lines.length);
    else for (const line of lines) this.#addPiece(readLine(line), 1);
  }

  #addPiece(piece: Piece, lineCount: number): void {
    const first = this.#unfinished.get(piece.writer);
    const message = first
      ? { ...first, text: append(first.text, piece.text) }
      : { line: this.#count + 1, ...piece };
    this.#count += lineCount;
    this.#unfinished.delete(piece.writer);
    const mayWait = piece.isPartial && this.#unfinished.size < MAX_UNFINISHED_LINES;
    if (mayWait) this.#unfinished.set(piece.writer, message);
    else this.#finish(message);
  }

  #finish(message: Message): void {
    this.#finished.push({ ...message, text: message.text.replace(COLOUR_CODE, "").trimEnd() });
  }
}

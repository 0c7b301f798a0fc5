import type { Stop } from "../answer/answer.js";
import type { Progress } from "../base/progress.js";
import type { Item } from "../corpus/item.js";

/** One stateless call. */
export interface ModelRequest {
  prompt: string;
  /** The code inside the prompt, for refiners that take no instructions. */
  code: string;
  /** For servers that take one. It differs between repeats, so that they are not one reply replayed. */
  seed: number;
  /** A JSON Schema for the reply, used where the provider can enforce one. The prompt asks for the same in words. */
  schema?: Record<string, unknown>;
  /** Less than the plan's `max_tokens`, when the server's context has no room for that many. */
  maxTokens?: number;
}

export interface Usage {
  input: number;
  /** Every token billed as output, thinking included. */
  output: number;
  thinking: number;
}

/** What a model answered. A refusal, a cut-off text and an empty one are replies too. */
export interface Reply {
  text: string;
  stop: Stop;
  /** The provider's own word for why the model stopped. */
  stopReason: string;
  /** The model that the server says it ran. Empty if the outcome is a failure. */
  model: string;
  /** Null when the server gave no counts. */
  usage: Usage | null;
}

/** The bytes of one attempt, never with a key. A body that is not UTF-8 is kept as base64. */
export interface Exchange {
  request: string;
  response?: string;
  responseBase64?: string;
  status?: number;
  /** The headers that bear on the result, such as the API version and the request's id. */
  headers?: Record<string, string>;
}

/** Why an attempt gave no reply. */
export interface Failure {
  /**
   * `transient` is worth another attempt. `quota` ends the run until a later day. `auth` and `rejected` would fail
   * again as they stand.
   */
  cause: "transient" | "quota" | "auth" | "rejected";
  message: string;
  retryAfterMs?: number;
  /** The server may have done the work: a timeout, a dropped connection, an unreadable 200. */
  possiblyBilled: boolean;
  /** Any other prompt would have failed too, as when no connection could be made. `quota` and `auth` imply it. */
  anyPrompt?: boolean;
  /** The prompt was too long or was filtered. If the failure becomes the call's outcome, this is its `stop`. */
  countsAs?: "length" | "refusal";
  /** The server would take the prompt with this many tokens for the reply. */
  room?: number;
}

export type Attempt =
  { kind: "reply"; exchange: Exchange; reply: Reply } | { kind: "failure"; exchange: Exchange; failure: Failure };

export type BatchRequests = ReadonlyMap<string, ModelRequest>;

export type BatchResults =
  { kind: "pending" } | { kind: "ended"; attempts: Map<string, Attempt> } | { kind: "failure"; failure: Failure };

/** A vendor's half-price queue. Request ids match /^[a-zA-Z0-9_-]{1,64}$/. No method retries or throws. */
export interface Batches {
  limits: { requests: number; bytes: number };
  submit(requests: BatchRequests): Promise<{ kind: "submitted"; id: string } | { kind: "failure"; failure: Failure }>;
  collect(id: string, requests: BatchRequests): Promise<BatchResults>;
}

export interface OpenOptions {
  /** The study's folder. A command runs there, and a model's path is relative to it. */
  cwd: string;
  progress: Progress;
  /** Variables that hold the keys of the plan's other models. No child process gets them, whatever they are called. */
  withhold?: readonly string[];
  /** The items of the tiers that are not novel, which the `memoriser` control knows by heart. */
  seenItems?(): Promise<Item[]>;
}

/** The facts that identify a model's weights. A run stops if one of them changes. */
export const WEIGHT_FACTS = ["revision", "gguf_sha256", "folder_sha256"];

export interface Model {
  /** Makes exactly one attempt, within the spec's time limit, and never throws. Retrying is the caller's job. */
  call(request: ModelRequest): Promise<Attempt>;
  /** Present when the spec asks for batch mode. */
  batches?: Batches;
  /** What ran, where the provider knows more than the spec says: a server's version, a model file's digest. */
  facts?: Record<string, string>;
  /** Stops whatever opening the model started. */
  close(): Promise<void>;
}

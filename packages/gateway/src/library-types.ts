/** The types of what a program passes to `createGateway` and gets from it. Every release keeps them. */
import type { Approval, RunOptions } from "@forkline/core";
import type { ChannelPlugin, ChatType } from "@forkline/sdk";

export interface EventPlace {
  channel: string;
  account: string;
  chatId: string;
  chatType: ChatType;
}

export interface GatewayEvents {
  /** A turn has ended well, in a chat or in a job. A job's `conversationId` is what `runJob` gave. */
  answer: {
    conversationId: string;
    prompt: string;
    text: string;
    person: { id: string; name: string };
    place: EventPlace;
    assistant: string;
  };
  /** A turn or a job has failed, or was stopped. */
  turnFailed: { conversationId: string; reason: string; place: EventPlace };
  /** The outbox has given up on a message. */
  deliveryFailed: { text: string; reason: string; place: EventPlace };
  /** An account has opened, or its state has changed. */
  account: {
    channel: string;
    account: string;
    state: "starting" | "up" | "degraded" | "stopped";
    detail?: string;
  };
}

/** A job with a webhook's keys. */
export interface JobOptions {
  prompt: string;
  /** A name under `people` or `destinations`, `channel:chat`, or `channel/account:chat`. */
  to: string;
  /** The job's title. Default: the start of the prompt. */
  name?: string;
  assistant?: string;
  /** Default: true, which starts with no history. */
  isolated?: boolean;
  quiet?: boolean;
  notify?: string[];
}

export interface Gateway {
  /** Where HTTP listens, if it does. */
  url?: string;
  /** The browser app's address. It holds the token where that was generated, so never log it. */
  link?: string;
  /** Sends Markdown. Resolves once it is in the outbox, which delivers it also after a restart. */
  send(to: string, text: string): Promise<void>;
  /** Starts a background job. Resolves once it is stored, with the id of its conversation. */
  runJob(job: JobOptions): Promise<{ conversationId: string }>;
  /** Returns a function that removes the listener. */
  on<Event extends keyof GatewayEvents>(
    event: Event,
    listener: (event: GatewayEvents[Event]) => unknown,
  ): () => void;
  /** Lets sends finish, for a few seconds at most, and frees the data directory. */
  stop(): Promise<void>;
}

/** A tool, written as a module exports it. */
export interface Tool {
  name: string;
  description: string;
  inputSchema?: { type: "object"; [keyword: string]: unknown };
  /** Default: `ask`. */
  approval?: Approval;
  // biome-ignore lint/suspicious/noExplicitAny: only the tool's own schema says what its input is
  run(input: any, context: RunOptions & { env: Record<string, string | undefined> }): unknown;
}

export interface GatewayOptions {
  /** Listed after those of the config's modules. */
  tools?: readonly Tool[];
  /** Each runs as the channel that has its id as its name, whether or not the config lists that. */
  plugins?: readonly ChannelPlugin[];
}

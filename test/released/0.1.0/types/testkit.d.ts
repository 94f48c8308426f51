import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Channel, ChannelPlugin, Logger, MessageId, Place } from "./sdk.js";
export interface CheckResult {
    name: string;
    status: "passed" | "failed" | "skipped" | "not-applicable";
    message?: string;
    fix?: string;
}
export interface SuiteOptions {
    timeoutMs?: number;
}
export interface PluginCheck {
    name: string;
    run(): Promise<CheckResult>;
}
export declare function conformanceChecks(plugin: ChannelPlugin, createDriver: DriverFactory, { timeoutMs }?: SuiteOptions): PluginCheck[];
export declare function checkPlugin(plugin: ChannelPlugin, createDriver: DriverFactory, options?: SuiteOptions): Promise<CheckResult[]>;
export type TestFunction = (name: string, body: (context: {
    skip(note?: string): void;
}) => Promise<void>) => unknown;
export declare function testConformance(test: TestFunction, plugin: ChannelPlugin, createDriver: DriverFactory, options?: SuiteOptions): void;
export interface SeenMessage {
    id: MessageId;
    place: Place;
    text: string;
    replyToId?: MessageId;
    buttons?: string[];
    revisions?: string[];
    pinged?: boolean;
    deleted?: boolean;
}
export interface Utterance {
    place: Place;
    from: string;
    text: string;
    mention?: boolean;
    replyTo?: MessageId;
    files?: {
        name: string;
        mediaType: string;
        bytes: Uint8Array;
    }[];
}
export type Fault = {
    kind: "rate-limit";
    retryAfterMs: number;
} | {
    kind: "server-error" | "reset-before" | "reset-after" | "forbidden";
};
export interface ShownMessage extends Omit<SeenMessage, "id"> {
    id?: MessageId;
    addressee?: string;
}
export interface BasicDriver {
    say(utterance: Utterance): Promise<MessageId | undefined> | MessageId | undefined;
    messages(): ShownMessage[] | Promise<ShownMessage[]>;
    settings?: Record<string, unknown>;
    close?(): unknown;
    user?(n: number): string;
    direct?(user: string): Place;
    group?(): Place;
    thread?(group: Place): Promise<Place>;
    press?(message: SeenMessage, label: string, from: string): Promise<void>;
    remove?(place: Place, messageId: MessageId): void;
    failNext?(...faults: Fault[]): void;
    redelivers?: boolean;
    attach?(channel: Channel): unknown;
}
export type DriverFactory = () => BasicDriver | Promise<BasicDriver>;
export interface Driver extends Omit<BasicDriver, "redelivers" | "attach"> {
    settings: Record<string, unknown>;
    user(n: number): string;
    direct(user: string): Place;
    say(utterance: Utterance): Promise<MessageId>;
    messages(): SeenMessage[];
    until<T>(check: () => T | undefined | null | false): Promise<T>;
    close(): Promise<void>;
}
export interface Loopback {
    url: string;
    server: Server;
    close(): Promise<void>;
}
export interface Exchange {
    request: IncomingMessage;
    response: ServerResponse;
    url: URL;
    body: Buffer;
    json(status: number, value: unknown, headers?: Record<string, string>): void;
}
export declare function serveOnLoopback(handle: (exchange: Exchange) => unknown): Promise<Loopback>;
export declare const silentLog: Logger;
export declare class Watch {
    changed(): void;
    until<T>(check: () => T | undefined | null | false): Promise<T>;
}
export {};

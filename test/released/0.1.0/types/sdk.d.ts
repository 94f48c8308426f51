import type { List, Nodes, Root, Table } from "mdast";
export type * as Markdown from "mdast";
export interface Listener {
    signal: AbortSignal;
    connected(): void;
    alive(): void;
    message(message: InboundMessage): Promise<void>;
    press(press: ButtonPress): Promise<void>;
}
export interface Connection {
    frames: AsyncIterable<string>;
    send(frame: string): void;
    close(): void;
}
export interface CommandInfo {
    name: string;
    description: string;
    argument?: string;
}
export interface ThreadRequest {
    place: Place;
    title: string;
    under?: MessageId;
}
export interface Finding {
    status: "ok" | "warning" | "problem";
    message: string;
    fix?: string;
}
export interface Channel {
    listen(listener: Listener): Promise<void>;
    send(part: OutboundPart): Promise<MessageId>;
    edit?(messageId: MessageId, part: OutboundPart): Promise<void>;
    delete?(place: Place, messageId: MessageId): Promise<void>;
    typing?(place: Place): Promise<void>;
    resolveReference?(place: Place, messageId: MessageId): Promise<Reference | undefined>;
    openThread?(request: ThreadRequest): Promise<ThreadId | undefined>;
    renameThread?(place: Place, title: string): Promise<void>;
    findSent?(part: OutboundPart, since: number): Promise<MessageId | undefined>;
    download?(attachment: Attachment, maxBytes: number): Promise<Uint8Array>;
    catchUp?(place: Place, after: MessageId): Promise<InboundMessage[]>;
    directChat?(senderId: string): Promise<Place>;
    registerCommands?(commands: CommandInfo[]): Promise<void>;
    diagnose?(): Promise<Finding[]>;
    serve?(connection: Connection): Promise<void>;
}
export declare function readUpTo(response: Response, maxBytes: number): Promise<Uint8Array>;
export type DeliveryFailure = "rate-limited" | "not-sent" | "unknown" | "target-gone" | "bad-format" | "forbidden";
export declare class DeliveryError extends Error {
    readonly name = "DeliveryError";
    readonly kind: DeliveryFailure;
    readonly retryAfterMs: number | undefined;
    constructor(kind: DeliveryFailure, message: string, options?: ErrorOptions & {
        retryAfterMs?: number;
    });
    static is(error: unknown): error is DeliveryError;
}
export declare class SetupError extends Error {
    readonly name = "SetupError";
    static is(error: unknown): error is SetupError;
}
export declare const reasonOf: (error: unknown) => string;
export declare function networkFailure(error: unknown): DeliveryError;
export declare function parseMarkdown(markdown: string): Root;
export type Json = string | number | boolean | null | Json[] | {
    [key: string]: Json | undefined;
};
export type MessageId = string & {
    readonly idOf?: "message";
};
export type ThreadId = string & {
    readonly idOf?: "thread";
};
export type ChatType = "direct" | "group" | "channel";
export interface Place {
    chatId: string;
    chatType: ChatType;
    threadId?: ThreadId;
    isPrivate?: boolean;
}
export interface Sender {
    id: string;
    aliases?: string[];
    name: string;
    isBot?: boolean;
}
export interface Reference {
    messageId?: MessageId;
    text?: string;
    excerpt?: string;
    attachments?: Attachment[];
    fromSelf?: boolean;
    mentionsSelf?: boolean;
}
export interface Attachment {
    handle: string;
    name: string;
    mediaType?: string;
    bytes?: number;
}
export interface InboundMessage {
    id: MessageId;
    place: Place;
    sender: Sender;
    text: string;
    sentAt?: number;
    mentioned?: boolean;
    nativeCommand?: boolean;
    invisible?: boolean;
    replyTo?: Reference;
    threadRoot?: MessageId;
    wantsThread?: boolean;
    attachments?: Attachment[];
    albumId?: string;
}
export interface ButtonPress {
    id: string;
    place: Place;
    sender: Sender;
    messageId: MessageId;
    value: string;
}
export interface Button {
    label: string;
    value: string;
}
export interface Rendered {
    text: string;
    size?: number;
    extra?: Json;
}
export interface OutboundPart {
    key: string;
    place: Place;
    content: Rendered;
    replyToId?: MessageId;
    buttons?: Button[];
    preview?: boolean;
}
export declare function toPlainText(node: Nodes): string;
export declare function listMarker(list: List, index: number): string;
export declare function alignTable(table: Table): string;
export declare const API_VERSION = 1;
export type ReplyToMode = "off" | "first" | "all";
export interface Threading {
    style: "quote" | "thread" | "none";
    defaultMode?: ReplyToMode | Partial<Record<ChatType, ReplyToMode>>;
    allowExplicitReplyTagsWhenOff?: boolean;
    allowTagsWhenOff?: boolean;
    resolveReplyToMode?(query: {
        config: Record<string, unknown>;
        accountId?: string;
        chatType?: ChatType;
    }): ReplyToMode | undefined;
}
export interface Pace {
    burst: number;
    everyMs: number;
}
export interface Limits {
    textLength: number;
    editIntervalMs?: number;
    pace?: {
        direct?: Pace;
        group?: Pace;
        account?: Pace;
    };
    silenceMs?: number;
}
export type Logger = Record<"debug" | "info" | "warn" | "error", (fields: Record<string, unknown>, message: string) => void>;
export interface ChannelContext<Settings> {
    accountId: string;
    settings: Settings;
    log: Logger;
}
export interface ChannelPlugin<Schema extends SettingsSchema = SettingsSchema> {
    id: string;
    apiVersion: typeof API_VERSION;
    settings?: Schema;
    limits: Limits;
    threading: Threading;
    buttons?: boolean;
    trusted?: boolean;
    setup?: string[];
    render?(tree: Root): Rendered;
    open(context: ChannelContext<SettingsOf<Schema>>): Channel | Promise<Channel>;
}
export declare function definePlugin<const Schema extends SettingsSchema>(plugin: ChannelPlugin<Schema>): ChannelPlugin<Schema>;
interface SettingTypes {
    string: string;
    url: string;
    number: number;
    boolean: boolean;
    list: readonly string[];
}
export interface Setting {
    type: keyof SettingTypes;
    description: string;
    required?: boolean;
    default?: SettingTypes[keyof SettingTypes];
    secret?: boolean;
    env?: string;
}
export type SettingsSchema = Record<string, Setting>;
export type SettingsOf<Schema extends SettingsSchema> = {
    [Key in keyof Schema]: Schema[Key] extends {
        required: true;
    } | {
        default: unknown;
    } ? SettingTypes[Schema[Key]["type"]] : SettingTypes[Schema[Key]["type"]] | undefined;
};
export {};

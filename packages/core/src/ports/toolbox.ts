/** The tools and workers that a user brings, from modules and MCP servers. */
import type { ChatType } from "@forkline/sdk";
import type { Json, ToolSpec } from "./model.ts";

export type Approval = "allow" | "ask" | "deny";

/** A file that a tool adds to its result. */
export interface AttachedFile {
  name: string;
  bytes: Uint8Array;
  /** Default: going by the name. */
  mediaType?: string;
  /** Sends the file to the chat as well. */
  send?: boolean;
  /** True if the result's text has the file's content, so that the model needs only its id. */
  isInText?: boolean;
}

/** For whom, and where, a tool is called. */
export interface CallOrigin {
  person: {
    /** Stays the same when the person is renamed. */
    id: string;
    /** The key under `people`, or else `channel:id`. A person cannot choose it. */
    name: string;
    owner: boolean;
    /** For someone who is not under `people`: what they call themselves. */
    displayName?: string;
  };
  place: { channel: string; account: string; chatId: string; chatType: ChatType; title?: string };
  /** A key of `assistants`, or `default`. */
  assistant: string;
}

export interface RunOptions extends CallOrigin {
  signal: AbortSignal;
  attach(file: AttachedFile): void;
}

export interface UserTool extends ToolSpec {
  /** Applies where `tools.approval` has no rule for it. */
  approval: Approval;
  /** Core has checked the input; it also bounds the time and the result, and reports a throw. */
  run(input: Json, options: RunOptions): Promise<string>;
}

/** An assistant of its own that is called like a tool, and sees only its input. */
export interface Worker {
  name: string;
  description: string;
  instructions: string;
  /** Names of tools and workers; `files__*` stands for every name that starts so. */
  tools: string[];
  /** Rules like those of `tools.approval`, for this worker's own calls. They come first. */
  approval?: Record<string, Approval>;
  model?: string;
  effort?: string;
  maxTokens?: number;
}

/** A folder in the Agent Skills format. */
export interface Skill {
  name: string;
  description: string;
  /** The absolute path of its SKILL.md. */
  file: string;
}

/** The body of a web address. */
export interface FetchedPage {
  /** The address after any redirects. */
  url: string;
  /** As the server declares them. */
  mediaType: string;
  charset?: string;
  bytes: Uint8Array;
  /** True if the body went on beyond the size limit. */
  isCut: boolean;
}

/** Reads from the web and the disk for built-in tools. A rejection's message is for the model. */
export interface OutsideReader {
  /** Connects to no address that is not public, unless `allowHosts` lists it. */
  fetchPage(url: string, allowHosts: string[], signal: AbortSignal): Promise<FetchedPage>;
  /** Reads nothing outside the skill's folder, also through a link. */
  readSkillFile(skill: Skill, path: string): Promise<Uint8Array>;
  /** The paths of the skill's files, apart from its SKILL.md. */
  listSkillFiles(skill: Skill): Promise<string[]>;
}

export interface Toolbox {
  /** Asked at each turn, since an MCP server's list can change. The order is stable. */
  tools(): UserTool[];
  workers: Worker[];
  /** What the sources of these tools say about using them, for the system prompt. Stable in order. */
  instructions?(toolNames: string[]): string[];
  /** Resolves once servers whose tools are not yet known have had a moment to list them. */
  ready?: Promise<unknown>;
  outside?: OutsideReader;
}

/** The library ships no types. This is the part of it that the plugin uses. */
declare module "irc-framework" {
  export interface Line {
    command: string;
    params: string[];
  }

  export interface MessageEvent {
    nick: string;
    ident: string;
    hostname: string;
    target: string;
    message: string;
    account?: string;
    /** The rank that a message to `@#channel` was for. */
    group?: string;
    batch?: unknown;
    tags: Record<string, unknown>;
  }

  interface Events {
    registered: unknown;
    privmsg: MessageEvent;
    action: MessageEvent;
    nick: { nick: string; new_nick: string };
    kick: { kicked: string; channel: string };
    "sasl failed": { reason: string };
    "socket close": Error | false;
  }

  export class Client {
    user: { nick: string };
    network: { cap: { isEnabled(name: string): boolean } };
    connection: {
      on(event: "message", handle: (line: Line) => void): void;
      /** With `force`, the socket is destroyed. */
      end(lastLine?: string, force?: boolean): void;
    };
    connect(options: Record<string, unknown>): void;
    raw(line: string): void;
    quit(): void;
    caseCompare(a: string, b: string): boolean;
    on<Name extends keyof Events>(event: Name, handle: (event: Events[Name]) => void): void;
  }
}

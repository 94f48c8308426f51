/** Several built gateways on one world's config and database. */
import { type Child, type Launch, startCommand } from "../support/command.ts";
import { waitFor } from "../support/wait.ts";
import type { App, World } from "../support/world.ts";

export interface Member extends Child {
  pid: number;
  /** Where its HTTP server listens, once it runs. */
  url?: string;
}

export class Fleet {
  readonly members: Member[] = [];
  readonly #world: World;
  readonly #options: Omit<Launch, "dir">;

  /** Each log entry of a member gets its `pid`. The members end with the world. */
  constructor(world: World, options: Omit<Launch, "dir"> = {}) {
    this.#world = world;
    this.#options = options;
    world.onClose = () => this.stopAll("SIGKILL");
  }

  /** Starts a gateway, and resolves once it runs, whether or not it holds an account. */
  async add(options: Omit<Launch, "dir"> = {}): Promise<Member> {
    const world = this.#world;
    const from = world.logs.length;
    const child = startCommand({ dir: world.dir, ...this.#options, ...options }, (entry) =>
      world.log({ ...entry, pid: child.process.pid }),
    );
    const member: Member = { ...child, pid: child.process.pid ?? Number.NaN };
    this.members.push(member);
    const died = child.exited.then((status) => {
      const last = world.logs.filter(({ pid }) => pid === member.pid).slice(-5);
      throw new Error(`A gateway ended with ${status}: ${JSON.stringify(last)}`);
    });
    const running = world.logged(
      ({ msg, pid }) => msg === "Forkline is running" && pid === member.pid,
      from,
    );
    member.url = (await Promise.race([running, died])).url as string | undefined;
    return member;
  }

  /** The member that connected to an app last, if it still runs. */
  holderOf(app: App | string): Member | undefined {
    const latest = this.#world.logs.findLast(
      ({ msg, account }) => msg === "Connected" && account === `${app}/default`,
    );
    return this.members.find(({ pid }) => pid === latest?.pid);
  }

  /** Gives the exit status. */
  stop(member: Member, signal: NodeJS.Signals): Promise<number | null> {
    this.members.splice(this.members.indexOf(member), 1);
    member.process.kill(signal);
    return waitFor(member.exited, {
      what: `a gateway to end after ${signal}`,
      saw: () => this.#world.logs.slice(-10),
    });
  }

  async stopAll(signal: NodeJS.Signals): Promise<void> {
    await Promise.all([...this.members].map((member) => this.stop(member, signal)));
  }
}

/** A person's IRC client. It shares no code with the plugin, and keeps the lines as they came. */
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { Watch } from "@forkline/testkit";

export interface Heard {
  from: string;
  target: string;
  text: string;
}

export async function connectPerson(port: number, nick: string, ident = nick) {
  const socket = connect(port, "127.0.0.1").setNoDelay();
  const watch = new Watch();
  const lines: string[] = [];
  const heard: Heard[] = [];
  const taken = new Set<Heard>();
  let serial = 0;
  createInterface({ input: socket })
    .on("error", () => {})
    .on("line", (line) => {
      lines.push(line);
      const [, from, target, text] = /^:([^!]+)!\S+ PRIVMSG (\S+) :(.*)$/s.exec(line) ?? [];
      if (from) heard.push({ from, target, text });
      if (line.startsWith("PING")) socket.write(`${line.replace("PING", "PONG")}\r\n`);
      watch.changed();
    });
  const line = (pattern: RegExp) => watch.until(() => lines.find((each) => pattern.test(each)));

  /** Resolves once the server has handled the command. */
  async function command(text: string): Promise<void> {
    const token = `t${++serial}`;
    socket.write(`${text}\r\nPING :${token}\r\n`);
    await line(new RegExp(` PONG .*:${token}$`));
  }

  socket.write(`NICK ${nick}\r\nUSER ${ident} 0 * :${nick}\r\n`);
  await line(/ 376 /);
  return {
    lines,
    heard,
    line,
    command,
    say: (target: string, text: string) => command(`PRIVMSG ${target} :${text}`),
    /** The first message with this text that no earlier call has given. */
    async next(wanted: string): Promise<Heard> {
      const found = await watch.until(() =>
        heard.find((it) => !taken.has(it) && it.text.includes(wanted)),
      );
      taken.add(found);
      return found;
    },
    async quit(): Promise<void> {
      socket.write("QUIT\r\n");
      await line(/^ERROR/);
    },
    close: () => void socket.destroy(),
  };
}

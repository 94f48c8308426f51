/** A server with what ngircd lacks: SASL, accounts and tags. Tests write the people's lines. */
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { Watch } from "@forkline/testkit";

export const SASL = { account: "assistant", password: "pässword ".repeat(40).trim() };

export async function startScripted({ caps = "sasl=PLAIN account-tag message-tags batch" } = {}) {
  const watch = new Watch();
  const received: string[] = [];
  /** Who has each nick: user@host, and an account. */
  const users = new Map<string, [address: string, account?: string]>();
  /** Replaces the answer to the next command of that name. */
  const overrides = new Map<string, (socket: Socket) => void>();
  const sockets = new Set<Socket>();
  const write = (...lines: string[]) => {
    for (const socket of sockets) socket.write(lines.map((line) => `${line}\r\n`).join(""));
  };

  const server = createServer((socket) => {
    sockets.add(socket.setNoDelay().on("close", () => sockets.delete(socket)));
    let payload = "";
    const reply = (text: string) => socket.write(`:irc.test ${text}\r\n`);
    const commands: Record<string, (rest: string) => void> = {
      CAP(rest) {
        if (rest.startsWith("LS")) reply(`CAP * LS :${caps}`);
        if (rest.startsWith("REQ")) reply(`CAP * ACK ${rest.slice(4)}`);
        if (rest === "END") reply("001 forkline :Welcome");
      },
      AUTHENTICATE(rest) {
        if (rest === "PLAIN") return void socket.write("AUTHENTICATE +\r\n");
        payload += rest === "+" ? "" : rest;
        if (rest.length === 400) return;
        const [, account, password] = Buffer.from(payload, "base64").toString().split("\0");
        const isRight = account === SASL.account && password === SASL.password;
        if (isRight) reply(`900 forkline forkline!f@h ${account} :Logged in`);
        reply(isRight ? "903 forkline :Done" : "904 forkline :Failed");
      },
      PING: (rest) => reply(`PONG irc.test :${rest.replace(/^:/, "")}`),
      WHOIS(nick) {
        const [address, account] = users.get(nick) ?? [];
        if (!address) return void reply(`401 forkline ${nick} :No such nick`);
        reply(`311 forkline ${nick} ${address.replace("@", " ")} * :Name`);
        if (account) reply(`330 forkline ${nick} ${account} :is logged in as`);
        reply(`318 forkline ${nick} :End`);
      },
      QUIT: () => socket.end(),
    };
    createInterface({ input: socket })
      .on("error", () => {})
      .on("line", (line) => {
        received.push(line);
        const [name] = line.split(" ");
        const override = overrides.get(name);
        overrides.delete(name);
        if (override) override(socket);
        else if (socket.writable) commands[name]?.(line.slice(name.length + 1));
        watch.changed();
      });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    settings: { host: "127.0.0.1", port: (server.address() as AddressInfo).port, tls: false },
    received,
    users,
    overrides,
    write,
    said: () => received.filter((line) => line.startsWith("PRIVMSG")),
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), "close");
    },
  };
}

/** Debian's ngircd on 127.0.0.1, with a plain port and a TLS port. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const NGIRCD = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", "/usr/local/sbin"]
  .map((dir) => join(dir, "ngircd"))
  .find((file) => existsSync(file));

/** Whether to skip a file's tests. If so, it says why. */
export function lacksNgircd(tests: string): boolean {
  if (!NGIRCD)
    process.stderr.write(`Skipped ${tests}: ngircd is missing (apt-get install ngircd).\n`);
  return !NGIRCD;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export async function startNgircd({ password = "", tls = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "forkline-ngircd-"));
  const [port = 0, tlsPort = 0] = await freePorts(2);
  const [config, certificate, key, dh] = ["conf", "crt", "key", "dh"].map((end) =>
    join(dir, `irc.${end}`),
  );
  if (tls) {
    const openssl = (words: string, ...rest: string[]) =>
      execFileSync("openssl", [...words.split(" "), ...rest], { stdio: "ignore" });
    const subject = "-subj /CN=irc.test -addext subjectAltName=IP:127.0.0.1";
    openssl(`req -x509 -newkey rsa:2048 -nodes ${subject} -keyout`, key, "-out", certificate);
    openssl("genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048 -out", dh);
    chmodSync(key, 0o644);
  }
  // Started by root, ngircd reads its files as nobody.
  chmodSync(dir, 0o755);
  writeFileSync(
    config,
    `[Global]
Name = irc.test
Info = Test
Listen = 127.0.0.1
Ports = ${port}
MotdPhrase = Hello
Password = ${password}
[Limits]
MaxConnectionsIP = 0
MaxJoins = 0
MaxNickLength = 30
MaxPenaltyTime = 0
[Options]
DNS = no
Ident = no
PAM = no
${tls ? `[SSL]\nCertFile = ${certificate}\nKeyFile = ${key}\nDHFile = ${dh}\nPorts = ${tlsPort}` : ""}
`,
  );

  async function launch() {
    const child = spawn(NGIRCD ?? "ngircd", ["--nodaemon", "--config", config]);
    const exited = once(child, "close");
    let log = "";
    await new Promise<void>((resolve, reject) => {
      child.stdout.on("data", (chunk) => {
        log += chunk;
        if (log.includes(`]:${tls ? tlsPort : port} `)) resolve();
      });
      exited.then(() => reject(new Error(`ngircd ended:\n${log}`)));
    });
    return () => child.kill("SIGKILL") && exited;
  }

  let kill = await launch();
  return {
    port,
    tlsPort,
    certificate,
    async restart() {
      await kill();
      kill = await launch();
    },
    async close() {
      await kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

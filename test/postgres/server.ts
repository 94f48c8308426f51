/** Debian's PostgreSQL on 127.0.0.1, with its data in a temporary folder. */
import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "../support/free-port.ts";

const VERSIONS = "/usr/lib/postgresql";
const PASSWORD = "tr0ub4dor/&3";

export interface PostgresServer {
  /** The URL of the superuser's own database. */
  url: string;
  /** `immediate` is a crash, from which the next start recovers. */
  halt(mode: "fast" | "immediate"): Promise<void>;
  resume(): Promise<void>;
  close(): Promise<void>;
}

function findPrograms(): string | undefined {
  const versions = existsSync(VERSIONS) ? readdirSync(VERSIONS).sort() : [];
  return versions
    .map((version) => join(VERSIONS, version, "bin"))
    .findLast((folder) => existsSync(join(folder, "initdb")));
}

/** The path of a PostgreSQL program. Installs them with apt if they are missing. */
export function postgresProgram(name: string): string {
  if (!findPrograms()) {
    const apt =
      "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends postgresql";
    const [program = "", ...args] = [
      ...(process.getuid?.() ? ["sudo", "-n"] : []),
      "sh",
      "-c",
      apt,
    ];
    execFileSync(program, args, { stdio: "pipe", maxBuffer: 2 ** 30 });
  }
  return join(findPrograms() ?? "", name);
}

/** Without `isDurable` the server does not wait for the disk, which only a power cut could show. */
export async function startPostgres({ isDurable = false } = {}): Promise<PostgresServer> {
  const dir = mkdtempSync(join(tmpdir(), "forkline-postgres-"));
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (nobody) chownSync(dir, nobody.uid, nobody.gid);
  const run = async (name: string, ...args: string[]): Promise<void> => {
    const env = { PGDATA: join(dir, "data") };
    await promisify(execFile)(postgresProgram(name), args, { cwd: dir, env, ...nobody });
  };
  writeFileSync(join(dir, "password"), PASSWORD);
  const login = ["--username=admin", "--pwfile=password", "--auth=scram-sha-256"];
  await run("initdb", ...login, "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync");
  const port = await freePort();
  const settings = `-h 127.0.0.1 -p ${port} -k ${dir} -N 200 ${isDurable ? "" : "-F"}`;
  const resume = (): Promise<void> => run("pg_ctl", "start", "--log=log", "-o", settings);
  const halt = (mode: string): Promise<void> => run("pg_ctl", "stop", `--mode=${mode}`);
  await resume();
  return {
    url: `postgres://admin:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/postgres`,
    halt,
    resume,
    async close() {
      if (existsSync(join(dir, "data", "postmaster.pid"))) await halt("immediate");
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

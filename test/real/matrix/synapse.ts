/** A real Synapse on 127.0.0.1, without federation. What is installed is kept under node_modules/.cache. */
import { execFile, spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { vi } from "vitest";
import { freePort } from "../../support/free-port.ts";

const SYNAPSE = "matrix-synapse==1.163.2";
/** The client of Element, in its last version for Node 20, and Element's file encryption. */
const CLIENT = ["matrix-js-sdk@37.5.0", "matrix-encrypt-attachment@1.0.3"];

export const CACHE = fileURLToPath(new URL("../../../node_modules/.cache/matrix", import.meta.url));
const PYTHON = join(CACHE, "python/bin/python");
const SECRET = "registration-secret";
export const PASSWORD = "correct horse";

const run = promisify(execFile);

async function install() {
  const done = join(CACHE, `installed ${[SYNAPSE, ...CLIENT].join(" ")}`);
  if (existsSync(done)) return;
  mkdirSync(CACHE, { recursive: true });
  await Promise.all([
    run("python3", ["-m", "venv", join(CACHE, "python")]).then(() =>
      run(PYTHON, ["-m", "pip", "install", "--quiet", "--no-compile", SYNAPSE]),
    ),
    run("npm", ["install", "--prefix", CACHE, "--ignore-scripts", "--no-audit", ...CLIENT]),
  ]);
  writeFileSync(done, "");
}

function configFor(dir, port) {
  const unlimited = { per_second: 1000, burst_count: 1000 };
  const each = (...keys) => Object.fromEntries(keys.map((key) => [key, unlimited]));
  return {
    server_name: "forkline.test",
    report_stats: false,
    listeners: [
      { port, bind_addresses: ["127.0.0.1"], type: "http", resources: [{ names: ["client"] }] },
    ],
    federation_domain_whitelist: [],
    trusted_key_servers: [],
    database: { name: "sqlite3", args: { database: ":memory:" } },
    media_store_path: join(dir, "media"),
    signing_key: `ed25519 test ${"A".repeat(43)}`,
    macaroon_secret_key: SECRET,
    registration_shared_secret: SECRET,
    log_config: join(dir, "log.json"),
    bcrypt_rounds: 4,
    presence: { enabled: false },
    ...each("rc_message", "rc_room_creation", "rc_joins_per_room", "rc_key_requests"),
    rc_login: each("address", "account"),
    rc_joins: each("local"),
    rc_invites: each("per_room", "per_user", "per_issuer"),
  };
}

export async function startSynapse() {
  await install();
  const dir = mkdtempSync(join(tmpdir(), "synapse-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  writeFileSync(join(dir, "log.json"), JSON.stringify({ version: 1, root: { level: "ERROR" } }));
  writeFileSync(join(dir, "config.json"), JSON.stringify(configFor(dir, port)));
  const child = spawn(PYTHON, ["-m", "synapse.app.homeserver", "-c", "config.json"], {
    cwd: dir,
    env: { PATH: process.env.PATH },
    stdio: ["ignore", "ignore", "inherit"],
  });

  async function call(route, body, accessToken) {
    const headers = accessToken && { authorization: `Bearer ${accessToken}` };
    const init = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(url + route, { ...init, headers });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }
  const sessionOf = ({ user_id, device_id, access_token }) => ({
    userId: user_id,
    deviceId: device_id,
    accessToken: access_token,
  });
  const died = new Promise((_, reject) => {
    child.once("exit", (status) => reject(new Error(`Synapse ended with ${status}`)));
  });
  const isUp = vi.waitFor(() => call("/_matrix/client/versions"), {
    timeout: 240_000,
    interval: 200,
  });
  await Promise.race([isUp, died]);

  return {
    url,
    call,
    async register(username) {
      const route = "/_synapse/admin/v1/register";
      const { nonce } = await call(route);
      const signed = [nonce, username, PASSWORD, "notadmin"].join("\0");
      const mac = createHmac("sha1", SECRET).update(signed).digest("hex");
      const displayname = username.replace(/^./, (first) => first.toUpperCase());
      return sessionOf(
        await call(route, { nonce, username, displayname, password: PASSWORD, mac }),
      );
    },
    /** Logs in as the set-up steps say, which makes a new device. */
    async logIn(user) {
      const identifier = { type: "m.id.user", user };
      const body = { type: "m.login.password", identifier, password: PASSWORD };
      return sessionOf(await call("/_matrix/client/v3/login", body));
    },
    stop() {
      child.kill("SIGKILL");
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

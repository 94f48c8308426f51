/** The files of each kind of scaffold. The further kinds are the plain one with a few changes. */
import chat from "./template/chat.js?raw" with { type: "text" };
import config from "./template/forkline.yaml?raw" with { type: "text" };
import plugin from "./template/index.js?raw" with { type: "text" };
import readme from "./template/README.md?raw" with { type: "text" };
import driver from "./template/test/driver.js?raw" with { type: "text" };
import server from "./template/test/server.js?raw" with { type: "text" };
import webhookPlugin from "./template/webhook/index.js?raw" with { type: "text" };
import calls from "./template/webhook/test/calls.js?raw" with { type: "text" };
import { readTypes, TYPES_FILE } from "./types.ts";

export interface Kind {
  typescript?: boolean;
  webhook?: boolean;
}

type Files = Record<string, string>;

/** The plugin's name in the templates. */
export const PLACEHOLDER = "mychat";

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

function replaceIn(text: string, ...changes: [from: string, to: string][]): string {
  return changes.reduce((changed, [from, to]) => {
    if (!changed.includes(from)) throw new Error(`A template has lost the text ${from}`);
    return changed.replace(from, () => to);
  }, text);
}

const README_END = "\n## Make it yours";

const WEBHOOK_NOTE = `
The toy service calls \`http://127.0.0.1:8787/channels/${PLACEHOLDER}/default\`, and \`test/calls.js\` signs
those calls. If the gateway has another port, run \`node chat.js 8790 <address>\`. For a real platform,
expose \`/channels/\` and nothing else of the gateway.
`;

function webhookFiles(): Files {
  return {
    "index.js": webhookPlugin,
    "test/calls.js": calls,
    "test/driver.js": replaceIn(
      driver,
      ["import {", 'import { call, callForMessages, SECRET } from "./calls.js";\nimport {'],
      [
        "  return {\n",
        `  const closing = new AbortController();
  let webhook = "";
  callForMessages(server.events, () => webhook, closing.signal);
  return {\n`,
      ],
      [
        "server.url },\n",
        `server.url, secret: SECRET },
    setWebhook(url) {
      webhook = url;
    },\n`,
      ],
      ["close: server.close,", "close() {\n      closing.abort();\n      server.close();\n    },"],
      [
        "    redelivers",
        `    forge: ({ from, text }) => call(webhook, { id: "1", chat: from, from, text }, "wrong"),
    redelivers`,
      ],
    ),
    "chat.js": replaceIn(
      chat,
      ["[port]", "[port] [webhook]"],
      ["import { startS", 'import { callForMessages } from "./test/calls.js";\nimport { startS'],
      [
        'server.events.on("hello", () => console.log("The gateway has connected."));',
        `const webhook = process.argv[3] ?? "http://127.0.0.1:8787/channels/${PLACEHOLDER}/default";
callForMessages(server.events, () => webhook);`,
      ],
    ),
    "forkline.yaml": replaceIn(config, [
      "    replyToMode",
      "    secret: toy-secret\n    replyToMode",
    ]),
    "README.md": replaceIn(
      readme,
      [" A streamed\nmessage is printed again each time it changes. ", "\n"],
      ["`listen`", "`handleRequest`"],
      [README_END, WEBHOOK_NOTE + README_END],
    ),
  };
}

/** Moves a function's `@type` comment into its signature. */
const JSDOC_SIGNATURE = /\n +\* @type \{(\(.*\)) => (.*)\} \*\/(\n.*function \w+)\(.*\)/g;

function inTypeScript({ "index.js": source = "", ...files }: Files): Files {
  const text = replaceIn(files["README.md"] ?? "", [
    "It needs no install and no build.",
    "Run `npm install` once, and `npm run build` after each change: the gateway loads `dist/index.js`.",
  ]);
  return {
    "index.ts": source.replace(JSDOC_SIGNATURE, " */$3$1: $2"),
    ...files,
    "README.md": text.replaceAll("`index.js`", "`index.ts`"),
  };
}

function projectFiles({ typescript }: Kind): Files {
  const main = typescript ? "dist/index.js" : "index.js";
  const compilerOptions = {
    module: "nodenext",
    target: "es2023",
    lib: ["es2023"],
    strict: true,
    types: ["node"],
  };
  const test = "forkline plugin test .";
  return {
    "package.json": json({
      name: `forkline-plugin-${PLACEHOLDER}`,
      version: "0.1.0",
      type: "module",
      exports: `./${main}`,
      files: [typescript ? "dist" : main],
      scripts: typescript ? { build: "tsc", prepare: "tsc", test: `tsc && ${test}` } : { test },
      devDependencies: {
        "@types/mdast": "^4.0.4",
        "@types/node": "^20.19.0",
        ...(typescript && { typescript: "^7.1.2" }),
      },
    }),
    ...(typescript
      ? {
          "tsconfig.json": json({
            compilerOptions: { ...compilerOptions, rootDir: ".", outDir: "dist" },
          }),
        }
      : {
          "jsconfig.json": json({
            compilerOptions: { ...compilerOptions, checkJs: true, maxNodeModuleJsDepth: 0 },
          }),
        }),
    [TYPES_FILE]: readTypes(),
    ".gitignore": `node_modules/\ndata/\n.env\n${typescript ? "dist/\n" : ""}`,
  };
}

/** Each file's text by its path, with `PLACEHOLDER` for the plugin's id. */
export function filesOf(kind: Kind): Files {
  const files = {
    "index.js": plugin,
    "test/driver.js": driver,
    "test/server.js": server,
    "chat.js": chat,
    "forkline.yaml": config,
    "README.md": readme,
    ...(kind.webhook && webhookFiles()),
  };
  return { ...(kind.typescript ? inTypeScript(files) : files), ...projectFiles(kind) };
}

/** Every key outside a channel's section. Defaults are filled in afterwards, by `assemble`. */

import * as z from "zod/mini";
import { LOG_FORMATS, LOG_LEVELS } from "../log/levels.ts";
import { databaseSchema } from "./database.ts";
import { providersSchema } from "./providers.ts";
import { duration, LONGEST_TIMER_DAYS, longDuration, size } from "./quantities.ts";
import { list, named, orEmpty, plainName, section } from "./shapes.ts";
import { speechSchema } from "./speech.ts";
import { VERIFY_KINDS } from "./types.ts";
import {
  address,
  choice,
  cronLine,
  exact,
  flag,
  prose,
  readExact,
  scalar,
  secret,
  timeZone,
  verbatim,
  whole,
} from "./values.ts";
import { webFetch } from "./web-fetch.ts";

const effort = choice(
  ["low", "medium", "high", "xhigh", "max"],
  "How hard the model works. Left out of requests unless set.",
);
const maxTokens = whole("The most tokens in one answer.");

const approval = named(
  choice(["allow", "ask", "deny"]),
  "By tool name, which may end in *. The most specific rule wins.",
  z.string().check(z.regex(/^[^\s*]*\*?$/, "is not a tool's name, or the start of one and a *.")),
);

const host = scalar({ description: "The address to listen on." }, (typed, refuse) => {
  const text = readExact(typed).replace(/^\[(.*)\]$/, "$1");
  if (/^([\w.-]+|[\da-f]*:[\da-f]*:[\w:.%]*)$/i.test(text)) return text;
  return refuse("must be a host name or an IP address, with no scheme or port.");
});

const hostHeader = scalar({}, (typed, refuse) => {
  const text = readExact(typed).toLowerCase();
  if (/^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/.test(text)) return text;
  return refuse("must be a host name such as chat.example.org, with no scheme, path or *.");
});

const jobOptions = {
  assistant: exact("A name under assistants, or default. Default: the assistant of its chat."),
  isolated: flag("Start with no history."),
  quiet: flag("Say nothing unless it pings."),
  notify: list(exact(), "Names under people, whom its messages ping."),
};
const routineOptions = {
  ...jobOptions,
  timezone: timeZone(
    "The zone of its cron line. Default: that of the person in to, else timezone.",
  ),
};
const webhookOptions = {
  ...jobOptions,
  verify: choice(VERIFY_KINDS, "How a request is checked. Default: bearer."),
};
const job = {
  prompt: prose("What the assistant is asked to do."),
  to: exact("A name under people or destinations, channel:chat, or channel/account:chat."),
};

const person = section({
  owner: flag("May approve tools and change a group's settings."),
  identities: list(exact(), "Each is channel:id."),
  home: exact("The chat where jobs and messages reach them. Default: where they wrote last."),
  timezone: timeZone("Their clock. Default: timezone."),
});

const mcpServer = section({
  command: exact("The program to start."),
  args: list(verbatim(), "Its arguments."),
  env: named(verbatim(), "Its environment variables."),
  cwd: exact("Its working folder. Default: the config's."),
  url: address("The address of a running server, in place of a command."),
  headers: named(verbatim(), "Sent with each request to the url."),
  oauth: section({
    clientId: exact("For a server that takes only clients registered beforehand."),
    clientSecret: secret("That client's secret, if it has one."),
    redirectUrl: address("The address that the client is registered with."),
    scopes: list(exact(), "The rights to ask for, beside those that the server names."),
  }),
});

const worker = section(
  {
    model: exact("Default: the assistant's."),
    effort,
    maxTokens,
    tools: list(exact(), "Tools and other workers. None are inherited."),
    approval,
  },
  {
    description: prose("Tells the caller what the worker is for."),
    instructions: prose("The worker's system prompt."),
  },
);

const persona = {
  name: prose("What the assistant calls itself."),
  instructions: verbatim("Added to the system prompt."),
  instructionsFile: exact("A file that holds the instructions."),
};

const furtherAssistant = section({
  ...persona,
  model: exact("Default: model.id."),
  effort,
  maxTokens,
  skills: list(exact(), "Its skill folders, in place of those of the top-level key."),
  tools: list(exact(), "The module, MCP and worker tools that it may use. Default: none."),
  approval,
});

export const configSchema = section({
  $schema: verbatim("For editors; ignored."),
  dataDir: exact("Where the database is kept. Default: ~/.forkline/data."),
  database: databaseSchema,
  timezone: timeZone("For routines and the assistant's clock. Default: the machine's."),
  retention: longDuration(
    "Conversations that are unused for this long are erased. Default: never.",
  ),
  assistant: section({
    ...persona,
    tools: list(exact(), "The module, MCP and worker tools that it may use. Default: all."),
  }),
  assistants: named(
    orEmpty(furtherAssistant),
    "Further assistants, each with its own conversations, notes and tools.",
    plainName,
  ),
  providers: providersSchema,
  model: section({
    provider: choice(["anthropic", "echo"], "Default: anthropic with a key or baseUrl, else echo."),
    id: exact("The model that answers: an id, or provider/id."),
    fallback: list(
      exact(),
      "Tried in order when a model is down, out of credit or refuses its key.",
    ),
    small: exact(
      "The model that writes titles. Default: Haiku, or model.id if that names a provider.",
    ),
    apiKey: secret("Default: ANTHROPIC_API_KEY."),
    workspaceId: exact("For a key that spans workspaces. Default: ANTHROPIC_WORKSPACE_ID."),
    baseUrl: address("Any server that speaks the Messages API. Default: ANTHROPIC_BASE_URL."),
    uploadFiles: flag("Keep large files with the provider for a week. Default: true."),
    effort,
    maxTokens,
  }),
  compaction: section({
    thresholdTokens: whole("A conversation is compacted before it would pass this size."),
    notify: flag("Show a notice while compacting."),
    model: exact("The model that writes summaries. Default: model.id."),
  }),
  speech: speechSchema,
  people: named(orEmpty(person), "Allowed everywhere. One person's DMs share one conversation."),
  destinations: named(exact(), "Chats by name, for send_message and jobs. Each is channel:chat."),
  // Each section is checked later, against the keys that its plugin declares.
  channels: named(z.unknown(), "A channel runs if it is listed and not disabled."),
  forks: section({
    replyWindow: duration("How long a reply resumes a background job."),
    idleTimeout: duration("An interactive fork closes after this long without a message."),
    backgroundTimeout: duration("The longest a background job runs.", LONGEST_TIMER_DAYS),
  }),
  split: section({ enabled: flag("Offer a new thread when the subject of a DM changes.") }),
  pings: section({
    capacity: whole("Pings that a person can get in a burst.", 0),
    refillEvery: duration("The time to earn one ping back."),
    criticalPerDay: whole("Critical pings for each person in a day.", 0),
  }),
  routines: named(
    orEmpty(section(routineOptions, { cron: cronLine("When it runs."), ...job })),
    "Jobs that run on a schedule.",
  ),
  webhooks: named(
    orEmpty(
      section(webhookOptions, { secret: secret("What the sender proves itself with."), ...job }),
    ),
    "Jobs that run on POST /hooks/<name>.",
    plainName,
  ),
  modules: list(exact(), "ES modules that export tools and workers."),
  mcpServers: named(orEmpty(mcpServer), "Their tools appear as <server>__<tool>.", plainName),
  workers: named(orEmpty(worker), "Assistants that are called like tools.", plainName),
  skills: list(exact(), "Folders that are skills in the Agent Skills format, or hold them."),
  tools: section({
    webSearch: flag("Let the model search the web."),
    webFetch,
    codeExecution: flag("Let Claude run code in Anthropic's sandbox."),
    approval,
    timeout: duration("The longest that one tool call runs.", LONGEST_TIMER_DAYS),
    maxModelCalls: whole("For one turn, with all its workers."),
  }),
  limits: section({
    dailyTokensPerPerson: whole("Cache reads do not count. The default spares owners."),
    messagesPerMinute: whole("For each person."),
    attachmentBytes: size("The largest attachment."),
    messageCharacters: whole("The longest inbound message."),
    queueLength: whole("Messages that may wait in one conversation."),
    modelCallsInFlight: whole("Model calls at one time, over all conversations."),
    webhookBytes: size("The largest webhook body."),
  }),
  http: section({
    host,
    port: whole("0 takes any free port.", 0, 65_535),
    token: secret(
      "Default: FORKLINE_TOKEN, else one that is generated and kept with the data.",
    ).check(
      z.refine((token) => /^[ -~]*$/.test(token), "travels in a header, so it must be ASCII."),
    ),
    allowedHosts: list(hostHeader, "Further names that the server is reached by."),
  }),
  log: section({
    level: choice(LOG_LEVELS, "Default: info."),
    format: choice(LOG_FORMATS, "Default: pretty on a terminal, else json."),
  }),
});

export type Written = z.output<typeof configSchema>;

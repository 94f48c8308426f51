# yaml-language-server: $schema=./forkline.schema.json
#
# Copy this to ./forkline.yaml or ~/.forkline/forkline.yaml, and run `forkline check`.
# It works as it stands: the web chat on loopback. Every key is in docs/configuration.md.
# ${NAME} reads the environment, or a .env file beside this one.

dataDir: ~/.forkline/data
# timezone: Europe/Berlin

assistant:
  name: Forkline
  instructions: Answer briefly, and say when you are unsure.

# Claude answers once ANTHROPIC_API_KEY is set. Until then the echo provider does.
model:
  id: claude-sonnet-5-6
  maxTokens: 16000
  # baseUrl: http://127.0.0.1:8080

compaction:
  thresholdTokens: 150000
  notify: true

# Nobody is let in by default. A person is allowed everywhere, with one conversation across apps.
# people:
#   sam:
#     owner: true
#     identities: ["telegram:1001", "discord:200000000000000002", "slack:U0SAM"]

channels:
  webchat:
    replyToMode: first # off, first or all

  # To use an app, set its variables and remove its `enabled: false`.
  telegram:
    enabled: false
    botToken: ${TELEGRAM_BOT_TOKEN}
    replyToModeByChatType: { direct: off, group: first }
    dmPolicy: pairing # a stranger gets a code, which you approve with `forkline pair approve`
    # allowFrom: ["1002"]
    # wakeWords: [ada] # "Ada, what time is it?" then needs no mention
    # followThreads: false # the assistant's own threads need a mention too
    # onEdit: ignore # an edited message is not answered again
    # voiceReplies: mirror # a voice note is answered aloud too; needs speech.speak
    # whileBusy: queue # a second message waits for the answer to the first
    # chats:
    #   "-1001234500000": { replyToMode: all, requireMention: false }
    # accounts:
    #   work: { botToken: "${WORK_BOT_TOKEN}", replyToMode: off }

  discord:
    enabled: false
    token: ${DISCORD_BOT_TOKEN}
    autoThread: false

  slack:
    enabled: false
    botToken: ${SLACK_BOT_TOKEN}
    appToken: ${SLACK_APP_TOKEN}

  # mychat:
  #   plugin: ./plugins/mychat

forks:
  replyWindow: 7d
  idleTimeout: 10m

# routines:
#   briefing:
#     cron: "0 8 * * 1-5"
#     prompt: Check my notes and tell me what is due.
#     to: sam

# webhooks:
#   deploy:
#     secret: ${DEPLOY_SECRET}
#     prompt: Tell me if this deploy failed.
#     to: sam
#     quiet: true

# speech:
#   transcribe:
#     baseUrl: https://api.openai.com/v1
#     model: gpt-4o-mini-transcribe
#     apiKey: ${OPENAI_API_KEY}
#   speak:
#     baseUrl: https://api.openai.com/v1
#     model: gpt-4o-mini-tts
#     voice: alloy
#     apiKey: ${OPENAI_API_KEY}

# modules: [./my-tools.mjs]

# mcpServers:
#   files:
#     command: npx
#     args: [-y, "@modelcontextprotocol/server-filesystem", ./documents]

# workers:
#   librarian:
#     description: Finds a fact in the documents.
#     instructions: Answer in two sentences, and name the file.
#     tools: ["files__*"]

tools:
  webSearch: false
  webFetch: false
  codeExecution: false
  # approval: { files__read_file: allow, "files__*": ask }

limits:
  messagesPerMinute: 60
  attachmentBytes: 20MB

http:
  host: 127.0.0.1
  port: 8787

log:
  level: info

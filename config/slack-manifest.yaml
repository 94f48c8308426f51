# Paste this at https://api.slack.com/apps > Create New App > From a manifest. See docs/slack.md.
display_information:
  name: Forkline
  description: A Claude assistant that you host yourself
features:
  bot_user:
    display_name: Forkline
    always_online: true
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  shortcuts:
    # The callback_id is the name of the command that the shortcut runs.
    - name: Branch from here
      type: message
      callback_id: branch
      description: Continue from this message in a new conversation
  slash_commands:
    - command: /forkline
      description: Run a Forkline command
      usage_hint: help
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:read
      - im:write
      - mpim:history
      - mpim:read
      - reactions:read
      - reactions:write
      - users:read
settings:
  socket_mode_enabled: true
  event_subscriptions:
    bot_events:
      - app_mention
      - message.channels
      - message.groups
      - message.im
      - message.mpim
      - reaction_added
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false

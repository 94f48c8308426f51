import type { AccountTraits, ChannelPlugin } from "./plugin.ts";

/** For hosts: the plugin as it is for one account, with the result of its `forAccount` applied. */
export function withTraits(
  plugin: ChannelPlugin,
  traits: AccountTraits | undefined,
): ChannelPlugin {
  if (!traits) return plugin;
  return {
    ...plugin,
    // A plugin may be an instance of a class, whose methods are not copied and need their `this`.
    open: plugin.open.bind(plugin),
    render: traits.render ?? plugin.render?.bind(plugin),
    limits: traits.limits ?? plugin.limits,
    threading: traits.threading ?? plugin.threading,
    buttons: traits.buttons ?? plugin.buttons,
    idFormat: traits.idFormat ?? plugin.idFormat,
    commandPrefix: traits.commandPrefix ?? plugin.commandPrefix,
  };
}

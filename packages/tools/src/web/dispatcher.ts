/**
 * Opens connections only to addresses that the guard has passed. A name is looked up once, so that a
 * second answer from its DNS server cannot lead somewhere else.
 */
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { Agent, type Dispatcher, ProxyAgent } from "undici";
import { isListedName, mayConnect, withoutBrackets } from "./guard.ts";

/** A failure whose message is complete, and ready for the model. */
export class FetchRefused extends Error {}

type Addresses = [LookupAddress, ...LookupAddress[]];

async function allowedAddresses(url: URL, allowHosts: string[]): Promise<Addresses> {
  const found = await lookup(withoutBrackets(url.hostname), { all: true });
  const [first, ...others] = found.filter(({ address }) => mayConnect(url, address, allowHosts));
  if (first) return [first, ...others];
  throw new FetchRefused(
    "Not opened: the address leads to a private, loopback or link-local network. The gateway's owner can list its host under tools.webFetch.allowHosts.",
  );
}

function direct(addresses: Addresses): Dispatcher {
  const pinned: LookupFunction = (_name, _options, done) => done(null, addresses);
  return new Agent({ connect: { lookup: pinned, autoSelectFamily: true } });
}

/** Asks the proxy for the checked address. The server still gets the name, and must prove it. */
function pinnedThroughProxy(proxy: string, url: URL, addresses: Addresses): Dispatcher {
  const { address, family } = addresses.find((one) => one.family === 4) ?? addresses[0];
  const origin = new URL(url.origin);
  origin.hostname = family === 6 ? `[${address}]` : address;
  const servername = isIP(withoutBrackets(url.hostname)) ? undefined : url.hostname;
  return new ProxyAgent({ uri: proxy, requestTls: { servername } }).compose(
    (dispatch) => (options, handler) => {
      const headers = { ...options.headers, host: url.host };
      return dispatch({ ...options, origin: origin.origin, headers } as typeof options, handler);
    },
  );
}

/** A dispatcher for one request to this URL. The caller destroys it. */
export async function guardedDispatcher(
  url: URL,
  allowHosts: string[],
  proxy: string | undefined,
): Promise<Dispatcher> {
  if (proxy && isListedName(url, allowHosts)) return new ProxyAgent(proxy);
  const addresses = await allowedAddresses(url, allowHosts);
  return proxy ? pinnedThroughProxy(proxy, url, addresses) : direct(addresses);
}

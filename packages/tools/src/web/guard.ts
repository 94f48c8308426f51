/** Decides which addresses `fetch_page` may connect to. Nothing here touches the network. */
import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** A network with only IPv6 reaches an IPv4 address by putting it behind this prefix. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure serves a machine's configuration at this address, which is in no reserved range. */
const AZURE_HOST = "168.63.129.16";

/** Gives the IPv4 address that an IPv6 one stands for, if it stands for one. */
function parseAddress(text: string): Address {
  const address = ipaddr.process(text);
  const isTranslated = address.kind() === "ipv6" && address.match(NAT64);
  return isTranslated ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

function isPublic(address: Address): boolean {
  if (address.range() !== "unicast") return false;
  return address.kind() === "ipv4" ? address.toString() !== AZURE_HOST : address.match(GLOBAL_IPV6);
}

export const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");

/** The entries of `allowHosts` that apply to the port of this URL, each without its port. */
function hostsFor(url: URL, allowHosts: string[]): string[] {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return allowHosts.flatMap((entry) => {
    const [, host = entry, onlyPort = port] = /^([^:]*|\[.*\]):(\d+)$/.exec(entry) ?? [];
    return onlyPort === port ? withoutBrackets(host) : [];
  });
}

/** Whether `allowHosts` lists the URL's host by name, so that it may have any address. */
export function isListedName(url: URL, allowHosts: string[]): boolean {
  const name = url.hostname.replace(/\.$/, "");
  return hostsFor(url, allowHosts).some((host) =>
    host.startsWith("*") ? name.endsWith(host.slice(1)) : name === host,
  );
}

function covers(entry: string, address: Address): boolean {
  if (ipaddr.isValid(entry)) return parseAddress(entry).toString() === address.toString();
  if (!ipaddr.isValidCIDR(entry)) return false;
  const range = ipaddr.parseCIDR(entry);
  return range[0].kind() === address.kind() && address.match(range);
}

/** Whether a request for this URL may go to this IP address. */
export function mayConnect(url: URL, ip: string, allowHosts: string[]): boolean {
  const address = parseAddress(ip);
  return (
    isPublic(address) ||
    isListedName(url, allowHosts) ||
    hostsFor(url, allowHosts).some((entry) => covers(entry, address))
  );
}

import {
  Client,
  type ClientOptions,
  ProtocolError,
  SdkHttpError,
  type Transport,
} from "@modelcontextprotocol/client";

const IDENTITY = { name: "forkline", version: process.env.FORKLINE_VERSION ?? "0" };

/**
 * Connects with `initialize`, and where a server turns that down, by revision 2026-07-28.
 * The SDK's own negotiation tries them the other way round. That starts every older server's
 * program twice, and waits out a timeout on one that ignores unknown requests.
 */
export async function connectClient(
  newTransport: () => Promise<Transport>,
  options: ClientOptions,
  onError: (error: Error) => void,
): Promise<Client> {
  async function connect(mode: "legacy" | "auto"): Promise<Client> {
    const client = new Client(IDENTITY, { ...options, versionNegotiation: { mode } });
    client.onerror = onError;
    await client.connect(await newTransport());
    return client;
  }

  return connect("legacy").catch((error: unknown) => {
    if (!isTurnedDown(error)) throw error;
    return connect("auto");
  });
}

function isTurnedDown(error: unknown): boolean {
  if (error instanceof ProtocolError) return true;
  return error instanceof SdkHttpError && [400, 404].includes(error.status);
}

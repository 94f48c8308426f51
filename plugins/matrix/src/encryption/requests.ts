import {
  type OlmMachine,
  RequestType,
  type ToDeviceRequest,
} from "@matrix-org/matrix-sdk-crypto-wasm";
import { type Api, path } from "../api.ts";

/** A request that the encryption library wants made. */
export interface KeyRequest {
  id?: string;
  type: RequestType;
  body: string;
}

const ROUTES: Partial<Record<RequestType, string>> = {
  [RequestType.KeysUpload]: "/keys/upload",
  [RequestType.KeysQuery]: "/keys/query",
  [RequestType.KeysClaim]: "/keys/claim",
  [RequestType.SignatureUpload]: "/keys/signatures/upload",
};

/** Makes a request, and gives its answer to the library. Verification and backups are not used. */
export async function makeRequest(
  api: Api,
  machine: OlmMachine,
  request: KeyRequest,
  signal: AbortSignal,
): Promise<void> {
  const { event_type, txn_id } = request as ToDeviceRequest;
  const body = JSON.parse(request.body);
  const route = ROUTES[request.type];
  if (!route && request.type !== RequestType.ToDevice) return;
  const answer = route
    ? await api.post(route, body, { signal })
    : await api.put(path`/sendToDevice/${event_type}/${txn_id}`, body, { signal });
  if (request.id) await machine.markRequestAsSent(request.id, request.type, JSON.stringify(answer));
}

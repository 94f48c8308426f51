/**
 * Returns a request's bytes, or undefined if there are too many. The rest is read and dropped, so
 * that the caller still gets an answer.
 */
export async function readBody(
  { body }: Request,
  limit: number,
): Promise<Buffer<ArrayBuffer> | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size <= limit) chunks.push(chunk);
  }
  return size > limit ? undefined : Buffer.concat(chunks);
}

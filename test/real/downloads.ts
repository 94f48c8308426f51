/** What the tests with real models fetch: programs from conda-forge, and weights from Hugging Face. */
import { execFileSync, spawnSync } from "node:child_process";

export const lacks = (program: string) => spawnSync(program, ["--help"]).error !== undefined;

export function installFromConda(prefix: string, ...specs: string[]) {
  if (lacks("micromamba"))
    throw new Error(`This test gets ${specs[0]} with micromamba. Install that.`);
  const where = ["--prefix", prefix, "--channel", "conda-forge"];
  execFileSync("micromamba", ["create", "--yes", "--quiet", ...where, ...specs]);
}

/** Returns a function that fetches one of a model's files. */
export const filesOfModel = (model: string) => async (name: string) => {
  const response = await fetch(`https://huggingface.co/${model}/resolve/main/${name}`);
  if (!response.ok) throw new Error(`Hugging Face answered ${response.status} for ${name}`);
  return Buffer.from(await response.arrayBuffer());
};

export function* readSafetensors(file: Buffer) {
  const dataStart = 8 + file.readUInt32LE(0);
  const { __metadata__, ...tensors } = JSON.parse(file.toString("utf8", 8, dataStart));
  for (const [key, { shape, data_offsets: offsets }] of Object.entries(tensors)) {
    yield { key, shape, data: file.subarray(dataStart + offsets[0], dataStart + offsets[1]) };
  }
}

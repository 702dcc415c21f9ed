// Prints one JSON line for each GLB given, with what Khronos' validator found in it.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { argv, stdout } from "node:process";

/**
 * @typedef {{code: string, message: string, severity: number, pointer?: string}} Issue
 * @type {{validateBytes(bytes: Uint8Array): Promise<{issues: {messages: Issue[]}}>}}
 */
const validator = createRequire(import.meta.url)("gltf-validator");
const ERROR = 0;

for (const file of argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(await readFile(file)));
  const errors = report.issues.messages.filter((issue) => issue.severity === ERROR);
  stdout.write(`${JSON.stringify({ file, errors })}\n`);
}

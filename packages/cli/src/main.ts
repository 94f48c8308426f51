#!/usr/bin/env node
import module from "node:module";

// From Node 22 on, compiled code is kept between starts. That covers only what loads after this call.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
await import("./program.ts");

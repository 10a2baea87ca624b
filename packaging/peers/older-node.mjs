// Lets the conformance suite start on Node 20. It imports fs.globSync, which came with Node 22 and which no scenario of ours calls.
import * as fs from "node:fs";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread && !("globSync" in fs)) register(import.meta.url);

/** @type {import("node:module").ResolveHook} */
export const resolve = (specifier, context, next) =>
  specifier === "fs" && context.parentURL?.includes("/conformance/dist/")
    ? { url: 'data:text/javascript,export * from "node:fs"; export { default } from "node:fs"; export const globSync = undefined', shortCircuit: true }
    : next(specifier, context);

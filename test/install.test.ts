import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BUNDLED } from "../src/models/bundled.ts";
import { scratchFolder } from "./run-command.ts";
import { BAIT } from "./support/headlines.ts";

const folder = scratchFolder();
const source = join(folder, "source");
// A user sets none of the variables that our own CI does.
const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: undefined, CI: undefined, NODE_ENV: undefined };
const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, env, encoding: "utf8", stdio: "pipe" });

function projectWith(name, specifier) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", specifier);
  return project;
}

function libraryVerdict(project, name, model) {
  const code = `import { loadModel } from "${name}";
    const model = await loadModel("${model}");
    console.log(JSON.stringify(await model.score(process.argv[1])));`;
  return JSON.parse(run(project, process.execPath, "--input-type=module", "-e", code, BAIT[0]));
}

if (!process.env.CI) console.warn("Skipping the installation tests, which download packages: set CI=true to run them.");

describe.runIf(process.env.CI)("in an empty project", { timeout: 400_000 }, () => {
  // Packing rebuilds dist/, which other tests are running, so it happens in a copy.
  beforeAll(() => {
    const files = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
    for (const file of files.filter((name) => name && existsSync(name))) cpSync(file, join(source, file));
    run(source, "git", "init");
    run(source, "git", "add", ".");
    run(source, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Copy");
    symlinkSync(resolve("node_modules"), join(source, "node_modules"));
  });

  test.each([
    ["npm pack", () => join(source, run(source, "npm", "pack", "--silent").trim().split("\n").at(-1))],
    ["a git URL", () => `git+file://${source}`],
  ])("the command and the library score a headline, installed from %s", (name, specifier) => {
    const project = projectWith(name.replaceAll(" ", "-"), specifier());
    expect(run(project, "npx", "--no", "baitmeter", "check", BAIT[0])).toMatch(/\d clickbait/);
    for (const model of BUNDLED) expect(libraryVerdict(project, "baitmeter", model).clickbait).toBe(true);
    rmSync(join(project, "node_modules/onnxruntime-node"), { recursive: true, force: true });
    expect(libraryVerdict(project, "baitmeter", "accurate").clickbait).toBe(true);
    writeFileSync(
      join(project, "use.ts"),
      'import { loadModel } from "baitmeter";\nexport const score: number | null = (await (await loadModel()).score("")).score;',
    );
    expect(
      run(project, resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts"),
    ).toBe("");
  });

  test("baitmeter-lite scores, with no dependencies, in 5 MB", () => {
    const project = projectWith("lite", join(source, run(source, "npm", "run", "--silent", "pack:lite").trim()));
    expect(libraryVerdict(project, "baitmeter-lite", "fast").clickbait).toBe(true);
    const files = readdirSync(join(project, "node_modules"), { recursive: true });
    expect(files.reduce((sum, file) => sum + statSync(join(project, "node_modules", file)).size, 0)).toBeLessThan(5e6);
    expect(
      JSON.parse(readFileSync(join(project, "node_modules/baitmeter-lite/package.json"), "utf8")),
    ).not.toHaveProperty("dependencies");
  });
});

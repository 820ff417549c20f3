import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Tests, builds and checks, but nothing that serves, watches or ships. */
const isOrdinary = (name: string): boolean =>
  /^(test|build|lint|check|typecheck|type-check|format|fmt|compile|verify)([:_-][\w:-]+)?$/.test(name) &&
  !/watch|serve|deploy|publish|release|push/.test(name);

const lockFiles = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const recipeFiles = { Makefile: 'make', makefile: 'make', justfile: 'just', Justfile: 'just' };
const byMarker = {
  'Cargo.toml': ['cargo test', 'cargo build', 'cargo check'],
  'go.mod': ['go test', 'go build', 'go vet'],
  'pytest.ini': ['pytest'],
  'conftest.py': ['pytest'],
  gradlew: ['./gradlew test', './gradlew build'],
  'pom.xml': ['mvn test', 'mvn verify'],
};

function scriptsIn(manifest: string): string[] {
  try {
    return Object.keys(JSON.parse(manifest).scripts);
  } catch {
    return [];
  }
}

/** Entries for `permit.commands`, from the project's own scripts. Runs nothing. */
export async function suggestCommands(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((): string[] => []);
  const read = async (name: string): Promise<string> =>
    new TextDecoder().decode(await readFile(join(folder, name)).catch(() => undefined));
  const present = <Value>(table: Record<string, Value>) =>
    Object.entries(table).filter(([name]) => names.includes(name));

  const manager = present(lockFiles)[0]?.[1] ?? 'npm';
  const commands = scriptsIn(await read('package.json'))
    .filter(isOrdinary)
    .flatMap((name) => [
      ...(name === 'test' && manager !== 'bun' ? [`${manager} test`] : []),
      `${manager} run ${name}`,
    ]);
  for (const [file, runner] of present(recipeFiles)) {
    const targets = (await read(file)).match(/^[\w-]+(?=\s*:(?!=))/gm) ?? [];
    commands.push(...targets.filter(isOrdinary).map((target) => `${runner} ${target}`));
  }
  if ((await read('pyproject.toml')).includes('pytest')) commands.push('pytest');
  return [...new Set([...commands, ...present(byMarker).flatMap(([, known]) => known)])];
}

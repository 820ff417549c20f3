import { table } from './table';

/** A named script, run directly or after `run`. */
const script = (names: string): string => `${names}, run|run-script|task ${names}`;
const watching = '--watch|--watchall|--watch=true';

const frameworks = `vite next nuxt nuxi astro remix ng gatsby parcel react-scripts electron-vite expo hugo jekyll mkdocs
  wrangler vercel netlify storybook`;

/** How much of the machine a command takes, what it checks, and whether it ever ends. */
export const workloads = table({
  'npm pnpm yarn bun deno turbo nx lerna composer': {
    test: script('test|t|test:*|e2e|e2e:*|coverage'),
    build: script('build|build:*|compile|package'),
    lint: script('lint|lint:*|check|format:check'),
    typecheck: script('typecheck|type-check|typecheck:*|check-types|tsc'),
    server: `${script('dev|dev:*|start|serve|preview|watch|watch:*|*:watch|storybook')}, ${watching}`,
  },
  'make gmake just task rake ninja': {
    build: 'all|build*|$',
    test: '… test*|check|spec',
    lint: 'lint',
    server: 'dev|serve|watch',
    heavy: '',
  },
  'jest vitest mocha ava tap karma pytest py.test unittest tox nox rspec phpunit pest ctest bats': {
    test: '',
    server: `watch|dev, ${watching}`,
  },
  'playwright cypress': { test: 'test|run', server: 'open|show-report, --ui' },
  'node tsx': { test: '--test', server: `watch, ${watching}` },
  'tsc tsgo vue-tsc mypy pyright svelte-check': { typecheck: '', server: `-w|${watching}` },
  'eslint oxlint biome stylelint ruff flake8 pylint rubocop golangci-lint shellcheck phpstan swiftlint': { lint: '' },
  'prettier black oxfmt': { lint: '--check' },
  'cargo go dotnet swift zig mix flutter dart bazel bazelisk stack cabal sbt': {
    build: 'build|b|compile|publish',
    test: 'test|t|nextest',
    lint: 'clippy|vet|analyze',
    typecheck: 'check',
    heavy: 'bench|clippy',
    server: 'watch|phx.server',
  },
  'mvn mvnw gradle gradlew xcodebuild msbuild': {
    heavy: '',
    build: '… build|assemble*|package|compile|install',
    test: '… test|*:test|verify|check',
    server: '… bootRun|spring-boot:run',
  },
  'cmake meson': { build: '--build, compile' },
  'gcc g++ clang clang++ rustc javac electron-builder': { build: '' },
  'webpack rollup esbuild tsup': { build: '', server: `serve, -w|${watching}` },
  [frameworks]: {
    build: 'build',
    test: 'test',
    server: 'dev|start|serve|server|preview|develop',
  },
  vite: { server: '$' },
  'nodemon serve http-server live-server http.server uvicorn gunicorn hypercorn puma air ngrok redis-server mongod': {
    server: '',
  },
  'manage.py rails artisan flask fastapi streamlit jupyter': {
    server: 'runserver|server|s|serve|run|dev|lab|notebook',
    test: 'test',
  },
  php: { server: '-s' },
  'docker podman nerdctl docker-compose': {
    heavy: 'run|up|build|buildx, compose up|run|build',
    build: 'build, buildx|compose build',
  },
  'docker podman docker-compose kubectl': {
    server: 'up|port-forward|proxy, compose up|watch, … logs -f|--follow, get -w|--watch',
    unless: '-d|--detach|--wait',
  },
});

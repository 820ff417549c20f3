import { classify } from '@core/classify';
import { describe, expect, test } from 'vitest';
import { bash, place, shell, windows } from './support';

const findingsOf = ({ findings }, category) => findings.filter((finding) => finding.category === category);
const app = place.root;

describe('what is deleted', () => {
  test.each([
    ['rm -rf dist; cd web && rm a.txt', [{ path: `${app}/dist` }, { path: `${app}/web/a.txt` }]],
    ['rm logs/*.log', [{ path: `${app}/logs`, glob: '*.log' }]],
    ['rm -r packages/*/dist', [{ path: `${app}/packages`, glob: '*/dist' }]],
    ['find src -name "*.pyc" -delete', [{ path: `${app}/src`, glob: '**/*.pyc' }]],
    ['git -C web rm old.ts', [{ path: `${app}/web/old.ts` }]],
    ['git rm "src/*.js"', [{ path: `${app}/src`, glob: '**' }]],
    ['rm a "$(cat list)"', undefined],
    ['find . -name a -o -name b -delete', undefined],
    ['rm a; git clean -fd', undefined],
    ['mv data dist && rm -r dist', undefined],
    ['if true; then cd web; fi; rm -r data', undefined],
    ['d=data; test -d dist && d=dist; rm -r $d', undefined],
    ['ssh host rm /srv/a', undefined],
    ['dropdb shop', undefined],
    ['rm a\necho "', undefined],
  ])('%s', (command, targets) => {
    expect(findingsOf(bash(command), 'delete').map((finding) => finding.targets)).toEqual([targets]);
  });

  test('is found through links, and on Windows', () => {
    const realPath = (path) => path.replace(`${app}/link`, `${app}/real`);
    expect(classify(shell('rm link/a link'), { ...place, realPath }).findings[0].targets).toEqual([
      { path: `${app}/real/a` },
      { path: `${app}/link` },
    ]);
    expect(classify(shell('Remove-Item Dist\\a', 'powershell'), windows).findings[0].targets).toEqual([
      { path: 'c:/users/dev/app/dist/a' },
    ]);
  });
});

describe('an install', () => {
  const reach = (command, where = place) =>
    findingsOf(classify(shell(command), where), 'install').map(({ outside }) => outside);

  test.each(
    `npm ci; pnpm add -D vitest; yarn; npx -y cowsay; uv sync; uv pip install flask; cargo add serde; go get ./...;
    .venv/bin/pip install flask; .venv/bin/python -m pip install flask; . .venv/bin/activate && pip install flask;
    poetry run pip install flask; pip install --target vendor flask; composer install`.split(/;\s+/),
  )('stays in the project: %s', (command) => {
    expect(reach(command)).toEqual([false]);
  });

  test.each(
    `npm i -g tsx; yarn global add tsx; npm link; sudo apt install jq; brew install jq; pipx install ruff;
    cargo install just; go install example.com/a@latest; pip install flask; .venv/bin/pip install --user flask;
    /usr/bin/python3 -m pip install flask; uv tool install ruff; uv pip install --system flask; gem install rails;
    cd ~/other && npm i; npm i --prefix ~/other; make install; . ~/env/bin/activate && pip install a`.split(/;\s+/),
  )('reaches outside: %s', (command) => {
    expect(reach(command)).toEqual([true]);
  });

  test('is judged apart from another, and in the environment that the agent has', () => {
    expect(reach('npm ci && npm i -g tsx')).toEqual([false, true]);
    expect(reach('pip install flask', { ...place, virtualEnv: `${app}/.venv` })).toEqual([false]);
  });
});

test('lists every simple command', () => {
  const command = 'CI=1 npm "test" $(whoami) $X | sh -c "tee a"';
  expect(bash(command).commands.map(({ span, ...rest }) => ({ ...rest, at: span.start }))).toEqual([
    { words: ['whoami'], variables: [], at: 0 },
    { words: ['npm', 'test', 'dev', '…'], variables: ['CI'], at: 0 },
    { words: ['sh', '-c', 'tee a'], variables: [], at: 0 },
    { words: ['tee', 'a'], variables: [], at: 0 },
  ]);
  expect(bash('ls && make all').commands[1].span).toEqual({ start: 6, end: 14 });
  expect(classify(shell('npm test; git status', 'powershell'), windows).commands.map(({ words }) => words)).toEqual([
    ['npm', 'test'],
    ['git', 'status'],
  ]);
  expect(bash('ls; echo "').commands).toBeUndefined();
  expect(bash('ls;'.repeat(300)).commands).toBeUndefined();
});

test.each([
  ['npm test', []],
  ['docker --version', []],
  ['timeout 9 docker compose exec db psql', ['containers']],
  ['sudo -u postgres psql', ['privileges', 'database']],
  ['curl -s localhost:3000/health', ['service']],
  ['npm start & sleep 1; curl -s localhost:3000/health', []],
  ['curl https://localhost.example.com', []],
])('%s needs %j', (command, needs) => {
  expect(bash(command).needs).toEqual(needs);
});

test.each([
  ['cd src && git status --short | grep -v lock | sort | head -5 2>/dev/null', true],
  ["sed -n '1,20p' a.ts; find . -name '*.ts'", true],
  ['npm test', false],
  ['./ls', false],
  ['ls > a', false],
  ['echo $(./build)', false],
  ['sort -o a b', false],
  ["sed -n '1w out' a", false],
  ['find . -fprint out', false],
  ['git branch topic', false],
  ['GIT_EXTERNAL_DIFF=./x git diff', false],
  ['ls "', false],
])('that %s only reads is %s', (command, readOnly) => {
  expect(bash(command).readOnly).toBe(readOnly);
});

import { clip, excerpt } from '@core/format';
import { holdsSecret, mask, maskData } from '@core/mask';
import { reveal } from '@core/unseen';
import fc from 'fast-check';
import { expect, test } from 'vitest';

/** `§` stands for the secret. */
const places = [
  'git push https://me:§@host.example/repo.git',
  "fatal: unable to access 'https://x-access-token:§@github.com/a/b/'",
  'psql postgres://app:§@db:5432/shop',
  'pip install git+https://me:§@github.com/a/b.git@v1',
  'redis://:§@cache',
  'curl "https://api.example/v1?page=2&access_token=§&sort=up"',
  'curl https://maps.example/?key=§',
  'https://hooks.slack.com/services/§',
  'curl -H "Authorization: Bearer §" https://api.example',
  "curl -H 'authorization: Basic §'",
  'Authorization: §',
  'curl -H "X-Api-Key: §"',
  'PRIVATE-TOKEN: §',
  'curl -s -u admin:§ https://api.example',
  'PGPASSWORD=§ psql',
  'export STRIPE_KEY="§"; npm run deploy',
  "DB_PASS='§' npm test",
  'GITHUB_TOKEN_CI=§ make',
  "$env:API_TOKEN = '§'",
  'aws_secret_access_key = §',
  'aws configure set aws_secret_access_key §',
  'npm config set //registry.example/:_authToken=§',
  '{"user":"a","password":"§"}',
  '{"command":"echo {\\"clientSecret\\": \\"§\\"}"}',
  'Server=db;User Id=sa;Password=§;Encrypt=true',
  'error: login failed (password: §',
  'Password for admin: §',
  'the password is §',
  'パスワード：§',
  'deploy --token § --prod',
  'helm install --db-password=§',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh host',
  'docker login -u me -p § registry.example',
  'redis-cli -h cache -a § ping',
  'echo § | docker login --password-stdin',
  "ALTER USER app WITH PASSWORD '§'",
];

const secret = fc.stringMatching(/^[A-Z]\d[A-Za-z\d_-]{10,60}$/);

test.each(places)('hides the secret in %s, and nothing else', (place) => {
  const masked = place.replace('§', '[hidden]');
  expect(mask(place.replace('§', 'Zq7xW2mK9pL4'))).toBe(masked);
  expect([mask(masked), holdsSecret(masked)]).toEqual([masked, true]);
});

test.each([
  ['ghp_', 36],
  ['github_pat_', 60],
  ['glpat-', 20],
  ['sk-ant-api03-', 80],
  ['sk-', 48],
  ['sk_live_', 24],
  ['xoxb-', 40],
  ['AKIA', 16],
  ['AIza', 35],
  ['npm_', 36],
  ['eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.', 43],
])('knows a key that begins with %s', (prefix, length) =>
  expect(mask(`got ${prefix}${'A1'.repeat(50).slice(0, length)}, twice`)).toBe('got [hidden], twice'),
);

test.each([
  ['https://me:p@ss/w0rd@host/x', 'https://me:[hidden]@host/x'],
  ['https://0123456789abcdef0123@host/x', 'https://[hidden]@host/x'],
  ['password="correct horse" run', 'password="[hidden]" run'],
  ['password: swordfish', 'password: [hidden]'],
  ['curl -H "Cookie: a=1; sid=2" x', 'curl -H "Cookie: [hidden]" x'],
  ['a\n-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----\nb', 'a\n[hidden]\nb'],
  ['-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl', '[hidden]'],
  ['TOKEN=abc;touch x', 'TOKEN=[hidden];touch x'],
  ['TOKEN=abc&&touch x', 'TOKEN=[hidden]&&touch x'],
])('masks %j', (text, masked) => expect(mask(text)).toBe(masked));

test.each([
  'git push git@github.com:a/b.git && git clone ssh://git@host:22/a',
  'curl http://localhost:4873/@scope/name@1.0',
  'TOKEN=$GITHUB_TOKEN make; TOKEN="$(cat token.txt)" make',
  'curl -H "Authorization: Bearer $TOKEN"',
  'max_tokens=4096 input_tokens: 12 cache.minTokens: 20k -> 30k',
  'SyntaxError: Unexpected token: identifier',
  'password authentication failed for user "app"',
  'Fix the password reset form, the bearer check and the token refresh',
  'docker login --password-stdin; mkdir -p src; ssh -p 22 host',
  'if (token === other) PWD=/work PASS src/a.test.ts',
  'commit 4110414aa0b1c2d3e4f5a6b7c8d9e0f1a2b3c4d5 in sk-learn-experiments-and-notes',
  'PGPASSWORD=* psql * = dangerous',
])('leaves %j alone', (text) => expect([mask(text), holdsSecret(text)]).toEqual([text, false]));

test('no cut lets a part of a secret through', () => {
  const padding = fc.stringMatching(/^([a-f]{1,9}[ \n]{1,30}){0,20}$/);
  const cases = [fc.constantFrom(...places), secret, padding, fc.integer({ min: 8, max: 300 })];
  const property = fc.property(...cases, (place, value, before, length) => {
    const text = [before, place.replace('§', value), '\n', before].join('');
    expect(mask(mask(text))).toBe(mask(text));
    expect(mask(text)).not.toContain(value.slice(-8));
    expect(excerpt(text, length)).toBe(clip(mask(text.replace(value, 'Zq7xW2mK9pL4')), length));
  });
  fc.assert(property, { seed: 6, numRuns: 1000 });
});

test('data keeps its shape and its identifiers', () => {
  const hash = 'ab'.repeat(32);
  expect(maskData({ hash, tokens: 5, list: [{ text: 'TOKEN=abc' }], 'ntfy.token': 'abc', none: null })).toEqual({
    hash,
    tokens: 5,
    list: [{ text: 'TOKEN=[hidden]' }],
    'ntfy.token': '[hidden]',
    none: null,
  });
});

test.each([
  ['cat \u202etxt.sh', 'cat ⟨U+202E⟩txt.sh'],
  ['a\u200db\u2066\u{e0041}\u3164\u00ad', 'a⟨U+200D⟩b⟨U+2066⟩⟨U+E0041⟩⟨U+3164⟩⟨U+00AD⟩'],
  ['\x1b[2K\x9b', '\uFFFD[2K\uFFFD'],
])('shows what %j hides', (text, shown) => expect([reveal(text), excerpt(text)]).toEqual([shown, shown]));

test('leaves emoji and other scripts as they are written', () => {
  const text = '⚠️ 👩‍💻 ❤️‍🔥 1️⃣ می‌خواهم 夜\u3000勤 שלום\n\t';
  expect(reveal(text)).toBe(text);
});

import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { lastReading } from '../../../electron/cli/last-reading';
import { offlineSettings } from '../../../electron/cli/offline-settings';
import { checkVerb } from '../../../electron/cli/verbs/check';
import { Bench } from '../support/bench';

const folder = mkdtempSync(join(tmpdir(), 'check-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function check(args, run) {
  const lines = [];
  const program = new Command().exitOverride();
  checkVerb(program, {
    cwd: folder,
    env: { SENTINEL_RUN: 'run1' },
    call: async () => run,
    callSettings: offlineSettings(join(folder, 'store')),
    runningApp: async () => run && 1,
    print: (line) => lines.push(line),
  });
  await program.parseAsync(['check', ...args], { from: 'user' });
  return lines;
}

const response = (tokens, fields = {}, model = 'claude-opus-4-6') =>
  JSON.stringify({ type: 'assistant', message: { model, usage: { input_tokens: tokens } }, ...fields });
const compaction = JSON.stringify({ type: 'system', subtype: 'compact_boundary' });

function transcript(text) {
  writeFileSync(join(folder, '記録 1.jsonl'), text);
  return join(folder, '記録 1.jsonl');
}

it.each([
  ['claude-opus-4-6', '79.9', 'STATUS_OK'],
  ['claude-opus-4-6[1m]', '80 %', 'SWITCH_TO:claude-opus-4-5'],
  ['claude-opus-4-5-20251101', '100', 'SWITCH_TO:gemini-2.5-pro'],
  ['us.anthropic.claude-opus-4-5-20251101-v1:0', '８０％', 'SWITCH_TO:gemini-2.5-pro'],
  ['claude-opus-4-5@20251101', '80', 'SWITCH_TO:gemini-2.5-pro'],
  ['anthropic/claude-opus-4.6', '80', 'SWITCH_TO:claude-opus-4-5'],
  ['models/gemini-2.5-pro', '80', 'HANDOFF_NOW'],
  ['gemini-2.5-pro', '0', 'STATUS_OK'],
  ['gemini-2.5-pro', '80', 'HANDOFF_NOW'],
])('judges %s at %s, and writes nothing', async (model, percent, line) => {
  expect(await check(['--model', model, '--percent', percent])).toEqual([line]);
  expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'))).toEqual([]);
});

it.each([
  [['--model', 'gpt', '--percent', '1'], 'no step'],
  [['--model', 'claude-opus-4-6', '--percent', ''], '--percent takes'],
  [['--model', 'claude-opus-4-6', '--percent', '101'], '--percent takes'],
  [['--model', 'claude-opus-4-6'], 'Give either'],
  [['--transcript', 'absent.jsonl'], 'no such file'],
  [['--transcript', 'absent.jsonl', '--window', '0'], '--window takes'],
  [['--transcript', '.'], 'not a file'],
  [[], 'not running'],
])('refuses %j', (args, cause) => expect(check(args)).rejects.toThrow(cause));

it.each([
  [160_000, ['--window', '200k'], 'SWITCH_TO:claude-opus-4-5'],
  [159_999, ['--window', '200,000'], 'STATUS_OK'],
  [160_000, ['--window', '1M'], 'STATUS_OK'],
  [160_000, [], 'SWITCH_TO:claude-opus-4-5'],
])('reads %s tokens from a transcript with %j', async (tokens, window, line) => {
  expect(await check(['--transcript', transcript(`\uFEFF${response(tokens)}\r\n`), ...window])).toEqual([line]);
});

it('names the encoding of a transcript that PowerShell saved', () => {
  expect(() => lastReading(transcript(Buffer.from(`\uFEFF${response(9)}`, 'utf16le')))).toThrow('UTF-16');
});

it('takes no reading from before a compaction', () => {
  expect(() => lastReading(transcript([response(9), compaction].join('\n')))).toThrow('compaction');
  expect(lastReading(transcript([response(9), compaction, response(2)].join('\n'))).tokens).toBe(2);
});

it.each([
  response(190_000).slice(0, -2),
  '{"parentUuid":"a","message":{"id":"msg_1","type":"message","ro',
  response('190000'),
  response(-1),
  response(undefined),
  JSON.stringify({ type: 'assistant', message: { model: 'claude-opus-4-6' } }),
])('takes no reading from before %s', (last) => {
  expect(() => lastReading(transcript([response(9), last, '{"type":"user"}'].join('\n')))).toThrow('malformed');
});

it("counts the model's last pass of a response that consulted the advisor", () => {
  const iterations = [
    { type: 'message', input_tokens: 90 },
    { type: 'message', input_tokens: 2, cache_read_input_tokens: 90 },
    { type: 'advisor_message', input_tokens: 95 },
  ];
  const tokensOf = (usage) => lastReading(transcript(response(0, { message: { model: 'm', usage } }))).tokens;
  expect(tokensOf({ input_tokens: 182, iterations })).toBe(92);
  for (const none of [[], null]) expect(tokensOf({ input_tokens: 182, iterations: none })).toBe(182);
});

it('finds the last response behind any other lines, wherever a chunk ends', () => {
  const noise = fc.oneof(
    fc.constantFrom(
      response(5, { isSidechain: true }),
      response(0, {}, '<synthetic>'),
      response(5, { isSidechain: true }).slice(0, -1),
      '',
    ),
    fc.constant(JSON.stringify({ type: 'user', message: compaction })),
    fc.integer({ min: 2 ** 20 - 200, max: 2 ** 20 + 5 }).map((length) => 'x'.repeat(length)),
  );
  const property = fc.property(fc.array(noise, { maxLength: 4 }), (lines) => {
    expect(lastReading(transcript([response(1), response(7), ...lines].join('\n'))).tokens).toBe(7);
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});

it.each([
  [false, 279_000, 'STATUS_OK'],
  [false, 280_000, 'HANDOFF_NOW'],
  [true, 319_000, 'STATUS_OK'],
  [true, 320_000, 'SWITCH_TO:claude-opus-4-5'],
])('judges a live run with the cascade %s at %s tokens', async (enabled, tokens, line) => {
  const bench = Bench.started();
  bench.dispatch({ type: 'settings.override', set: { 'cascade.enabled': enabled } });
  bench.report({ model: 'claude-opus-4-6' });
  await expect(check([], bench.run)).rejects.toThrow('no response yet');
  bench.respond(tokens);
  expect(await check([], bench.run)).toEqual([line]);
});

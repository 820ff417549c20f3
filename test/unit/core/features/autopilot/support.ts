import { expect } from 'vitest';
import { Bench } from '../../../support/bench';

export const request = expect.stringContaining('Write handoff notes to /home/dev/app/NEXT_SESSION_PROMPT.md');
export const server = { id: 's1', kind: 'shell', description: 'npm run dev', endless: true };
export const agent = { id: 'a1', kind: 'subagent', description: 'look around', endless: false };

export const quiet = { 'cache.coldResumeTokens': null };

export function working(settings = {}) {
  const bench = Bench.started({ ...quiet, ...settings });
  bench.prompt('Build the lighthouse');
  bench.respond(20_000);
  return bench;
}

/** The agent has been asked for the notes. */
export function asked(settings = {}) {
  const bench = working(settings);
  bench.respond(290_000);
  expect(bench.shell('ls')).toEqual([request]);
  return bench;
}

export function handOff(bench, firstTokens = 20_000) {
  bench.writeNotes('Next: the lamp');
  bench.stop();
  bench.startContext('clear');
  const text = bench.receive();
  bench.respond(firstTokens);
  return text;
}

export const clears = (bench) => bench.effectsOf('agent.clear').length;
export const question = (bench) => bench.run.inbox.items[0]?.title.text;

import { type Phrase, phrase } from '../../phrase';
import type { Difficulty } from './strategies';

export interface Estimate {
  difficulty: Difficulty;
  evidence: Phrase;
}

const anyOf = (words: string): RegExp =>
  new RegExp(
    `\\b(${words
      .trim()
      .split(/\s*,\s*/)
      .join('|')})\\b`,
    'i',
  );

const hardSigns = anyOf(`
  architect\\w*, redesign, rewrite, migrat\\w+, concurren\\w+, race conditions?, deadlocks?, memory leaks?, security,
  vulnerabilit\\w+, root cause, distributed, from scratch, flaky`);
/** Any of these rules out a cheaper model, however small the rest sounds. */
const opensUp = anyOf(
  'implement, build, design, refactor, debug, investigate, why, then, every, all, across, continue',
);
const smallWork = [
  { difficulty: 'trivial', longest: 120, signs: anyOf('typos?, spelling, reformat, bump, whitespace') },
  {
    difficulty: 'simple',
    longest: 300,
    signs: anyOf('rename, comments?, docstrings?, readme, changelog, lint, summari[sz]e, explain'),
  },
] as const;

const longBrief = 3000;

/** Only positive signs move it off `standard`, so "yes", or a language that it cannot read, never picks a cheap model. */
export function estimate(request: string): Estimate {
  const text = request.trim();
  const says = (word: string): Phrase => phrase('it says “{{word}}”', { word: word.toLowerCase() });
  if (text.length > longBrief) return { difficulty: 'hard', evidence: phrase('the brief is long') };
  const hardWord = hardSigns.exec(text)?.[0];
  if (hardWord) return { difficulty: 'hard', evidence: says(hardWord) };
  for (const { difficulty, longest, signs } of opensUp.test(text) ? [] : smallWork) {
    const word = signs.exec(text)?.[0];
    if (word && text.length <= longest) return { difficulty, evidence: says(word) };
  }
  return { difficulty: 'standard', evidence: phrase('nothing marks it as small or hard') };
}

const nextHeading = /^(?:#+ |\*\*)[^\n]{0,20}\b(?:next|remaining|to ?do)\b.*$/im;

/** By the notes' next steps. Without those, work that has filled a context is at least standard. */
export function estimateRemaining(notes: string, objective = ''): Estimate {
  const steps = notes.split(nextHeading)[1]?.split(/^(?:#+ |status:)/im)[0];
  const whole = estimate(objective);
  if (steps?.trim()) return estimate(steps);
  return whole.difficulty === 'hard' ? whole : estimate('');
}

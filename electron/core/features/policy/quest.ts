import type { JournalEntry } from '../../engine/types';

export const xpFor = { milestone: 100, handoff: 50, check: 20 };

export interface Quest {
  milestones: number;
  checks: number;
  handoffs: number;
  xp: number;
  level: number;
  /** The XP at which this level began, and at which the next does. */
  from: number;
  to: number;
}

/** Level 2 takes 100 XP, and each later one 100 more than the one before. */
const xpAtLevel = (level: number): number => 50 * level * (level - 1);

/** A milestone counts once, while it is done. A kind of check counts once, and again only after a file was edited. */
export function questOf(entries: readonly JournalEntry[]): Quest {
  const statuses = new Map<string, string>();
  const passedSinceEdit = new Set<string>();
  let [checks, handoffs] = [0, 0];
  for (const entry of entries) {
    if (entry.kind === 'milestone') statuses.set(entry.title, entry.status);
    else if (entry.kind === 'handoff') handoffs += 1;
    else if (entry.kind === 'edit') passedSinceEdit.clear();
    else if (entry.kind === 'check' && entry.ok && !passedSinceEdit.has(entry.checkKind)) {
      passedSinceEdit.add(entry.checkKind);
      checks += 1;
    }
  }
  const milestones = [...statuses.values()].filter((status) => status === 'done').length;
  const xp = milestones * xpFor.milestone + checks * xpFor.check + handoffs * xpFor.handoff;
  let level = 1;
  while (xpAtLevel(level + 1) <= xp) level += 1;
  return { milestones, checks, handoffs, xp, level, from: xpAtLevel(level), to: xpAtLevel(level + 1) };
}

import { calm, follow, overIn } from '@core/features/load/pressure';
import { admit, lineOf, slotsInUse } from '@core/features/load/slots';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const seeded = { seed: 7, numRuns: 300 };

describe('pressure', () => {
  const ceilings = { cpu: 70, memory: 85, heavyJobs: 2 };
  function spells(readings) {
    let trend = calm;
    return readings.map((cpu) => overIn((trend = follow(trend, { cpu, memory: 10 }, ceilings))).length).join('');
  }

  test.each([
    ['one high reading is a spike', [90, 10, 90, 70, 71], '00000'],
    ['two enter, and two at 3 points below leave', [71, 71, 67, 67], '0110'],
    ['hovering just below does not leave', [71, 71, 68, 68, 67, 69, 67], '0111111'],
    ['an unknown reading holds nothing back', [90, 90, undefined, 90, 90], '01001'],
  ])('%s', (_name, readings, expected) => expect(spells(readings)).toBe(expected));

  test('it never changes on two readings in a row', () => {
    const readings = fc.array(fc.integer({ min: 60, max: 80 }), { maxLength: 60 });
    fc.assert(
      fc.property(readings, (levels) => !/010|101/.test(`0${spells(levels)}`)),
      seeded,
    );
  });
});

describe('slots', () => {
  const job = (id, fields = {}) => ({ id, kind: 'command', phase: 'waiting', since: 0, bySubagent: false, ...fields });
  const claim = (runId, jobs, fields = {}) => ({ runId, jobs, servedAt: 0, strict: false, ...fields });
  const ids = (places) => places.map((place) => place.job.id);

  const anyJob = fc
    .record({
      role: fc.constantFrom({}, { kind: 'subagent' }, { bySubagent: true }),
      phase: fc.constantFrom('waiting', 'waiting', 'running', 'asking'),
      since: fc.nat(20),
    })
    .map(({ role, ...fields }) => ({ ...role, ...fields }));
  const anyClaims = fc
    .array(fc.record({ jobs: fc.array(anyJob, { maxLength: 5 }), servedAt: fc.nat(20), strict: fc.boolean() }), {
      maxLength: 5,
    })
    .map((runs) =>
      runs.map((run, r) => claim(`r${r}`, [], { ...run, jobs: run.jobs.map((one, j) => job(`${r}.${j}`, one)) })),
    );
  const started = (claims, places) =>
    claims.map((one) => ({
      ...one,
      jobs: one.jobs.map((each) => (ids(places).includes(each.id) ? { ...each, phase: 'running' } : each)),
    }));

  test('never more than there are, none left unused, and none for a strict run', () => {
    const holds = (claims, capacity) => {
      const admitted = admit(claims, capacity);
      const after = started(claims, admitted);
      expect(slotsInUse(after)).toBeLessThanOrEqual(Math.max(capacity, slotsInUse(claims)));
      expect(admitted.filter((place) => place.claim.strict || place.job.phase !== 'waiting')).toEqual([]);
      if (lineOf(after).some((place) => !place.claim.strict))
        expect(slotsInUse(after)).toBeGreaterThanOrEqual(capacity);
    };
    fc.assert(fc.property(anyClaims, fc.integer({ min: 1, max: 4 }), holds), seeded);
  });

  test('with one slot, no run is served twice while another waits for its first turn', () => {
    const holds = (arrivals) => {
      const claims = arrivals.map((times, r) =>
        claim(
          `r${r}`,
          times.toSorted((a, b) => a - b).map((since) => job('', { since })),
        ),
      );
      const served = [];
      for (let now = 100, next; ([next] = admit(claims, 1)).length > 0; now++) {
        served.push(next.claim.runId);
        Object.assign(next.claim, { servedAt: now, jobs: next.claim.jobs.filter((one) => one !== next.job) });
      }
      expect(served).toHaveLength(arrivals.flat().length);
      expect(new Set(served.slice(0, claims.length)).size).toBe(claims.length);
    };
    fc.assert(fc.property(fc.array(fc.array(fc.nat(99), { minLength: 1 }), { maxLength: 6 }), holds), seeded);
  });

  test('the first to come is served first', () => {
    const claims = [claim('a', [job('late', { since: 9 })]), claim('b', [job('early', { since: 1 })])];
    expect(ids(admit(claims, 1))).toEqual(['early']);
  });

  test('a subagent lends its slot to one of its commands, past the line', () => {
    const own = (id) => job(id, { bySubagent: true, since: 5 });
    const parent = job('parent', { kind: 'subagent', phase: 'running' });
    expect(ids(admit([claim('a', [parent, own('one'), own('two')]), claim('b', [job('other')])], 1))).toEqual(['one']);
  });
});

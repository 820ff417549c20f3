import { moods } from '@core/app/companion/moods';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clips } from '../../../../assets/companion/atlas.json';
import { advance, firstPose, greet, isMirrored } from '../../../../renderer/features/companion/sprite/behaviour';

const minute = 60_000;

function play(scene, duration, from = firstPose(scene.mood, 7, 0)) {
  const poses = [from];
  for (let pose = from; pose.until < duration; poses.push(pose)) pose = advance(pose, scene, pose.until);
  return poses;
}

const clipsOf = (poses) => new Set(poses.map((pose) => pose.clip));

describe('the companion', () => {
  it('behaves the same for one seed, and differently for another', () => {
    const idling = (seed) =>
      play({ mood: 'idle', span: 200 }, 5 * minute, firstPose('idle', seed, 0)).map((pose) => pose.clip);
    expect(idling(1)).toEqual(idling(1));
    expect(idling(1)).not.toEqual(idling(2));
  });

  it('varies what it does while idle, and walks only where there is room', () => {
    const standing = ['idle', 'blink', 'look-around', 'sip', 'moth'];
    expect(clipsOf(play({ mood: 'idle', span: 0 }, 60 * minute))).toEqual(new Set(standing));
    expect(clipsOf(play({ mood: 'idle', span: 200 }, 60 * minute))).toEqual(new Set([...standing, 'walk']));
  });

  it('averages under one frame in five seconds while idle', () => {
    expect(play({ mood: 'idle', span: 200 }, 60 * minute).length).toBeLessThan(720);
  });

  it('rests ever longer while nothing happens, and livens up at a click or a new mood', () => {
    const scene = { mood: 'idle', span: 0 };
    const restsIn = (poses) =>
      poses.flatMap((pose, at) => (at && pose.clip === 'idle' ? pose.until - poses[at - 1].until : []));
    const poses = play(scene, 5 * minute);
    const [calm, rests] = [poses.at(-1), restsIn(poses)];
    expect(rests[0]).toBeLessThan(rests[1]);
    for (const rest of rests.slice(2)) expect(rest).toBeGreaterThanOrEqual(28_000);
    expect(Math.max(...rests)).toBeLessThanOrEqual(33_000);

    const thinking = advance(calm, { mood: 'thinking', span: 0 }, 0);
    for (const roused of [greet(calm, 0), thinking])
      expect(restsIn(play(scene, minute, roused))[0]).toBeLessThanOrEqual(9000);
  });

  it.each(moods.filter((mood) => mood !== 'idle'))('loops several frames of %s, at most four a second', (mood) => {
    const poses = play({ mood, span: 200 }, minute);
    expect(clipsOf(poses)).toEqual(new Set([mood]));
    expect(new Set(poses.map((pose) => pose.frame)).size).toBeGreaterThanOrEqual(3);
    expect(poses.length).toBeLessThanOrEqual(240);
  });

  it('carries the notes to both ends of its lane, facing the way it goes', () => {
    const poses = play({ mood: 'carrying', span: 60 }, minute);
    expect(poses.slice(1).map((pose) => pose.x)).toEqual(expect.arrayContaining([0, 60]));
    poses.slice(1).forEach((pose, before) => expect(isMirrored(pose)).toBe(pose.x < poses[before].x));
  });

  it('holds a frame until it ends, but shows a new mood at once', () => {
    const resting = firstPose('idle', 7, 0);
    expect(advance(resting, { mood: 'idle', span: 0 }, 1000)).toEqual(resting);
    expect(advance(resting, { mood: 'needs-you', span: 0 }, 1000)).toMatchObject({ clip: 'needs-you', frame: 0 });
  });

  it('moves one frame after a long sleep', () => {
    const woken = advance(firstPose('carrying', 7, 0), { mood: 'carrying', span: 200 }, 600 * minute);
    expect(woken).toMatchObject({ frame: 1, x: 3, until: 600 * minute + 250 });
  });

  it('finishes its greeting before it takes up a new mood', () => {
    const poses = play({ mood: 'typing', span: 0 }, 1400, greet(firstPose('needs-you', 7, 0), 0));
    expect(poses.map((pose) => pose.clip)).toEqual(['greet', 'greet', 'greet', 'typing']);
  });

  it('stays in its lane and on a real frame, whatever happens', () => {
    const event = fc.record({
      mood: fc.constantFrom(...moods),
      span: fc.nat(40),
      clicked: fc.boolean(),
      frames: fc.integer({ min: 1, max: 30 }),
    });
    const property = fc.property(fc.integer(), fc.array(event), (seed, events) => {
      let pose = firstPose('idle', seed, 0);
      for (const { clicked, frames, ...scene } of events) {
        if (clicked) pose = greet(pose, pose.until);
        for (let frame = 0; frame < frames; frame++) {
          const now = pose.until;
          pose = advance(pose, scene, now);
          expect(pose.x >= 0 && pose.x <= scene.span).toBe(true);
          expect(pose.until - now).toBeGreaterThanOrEqual(clips[pose.clip].durations[pose.frame]);
        }
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

import type { Finding, Survey } from '@core/view';
import { useEffect, useState } from 'react';
import { call, reasonOf } from '../../state/call';

interface Progress {
  survey?: Survey;
  /** Both by project. */
  probed: Record<string, Finding[]>;
  checked: Record<string, Finding[]>;
  failure?: string;
  isOver?: boolean;
}

const nothingYet: Progress = { probed: {}, checked: {} };

/** The checks come last, so that a slow one keeps no other project's warnings back. */
async function* steps(): AsyncGenerator<Progress> {
  let progress = nothingYet;
  try {
    const survey = await call('night.survey', {});
    yield (progress = { ...progress, survey });
    for (const [part, command] of [
      ['probed', 'night.probe'],
      ['checked', 'night.tryCheck'],
    ] as const) {
      for (const project of survey.projects) {
        const findings = await call(command, { project });
        yield (progress = { ...progress, [part]: { ...progress[part], [project]: findings } });
      }
    }
    yield { ...progress, isOver: true };
  } catch (error) {
    yield { ...progress, isOver: true, failure: reasonOf(error) };
  }
}

/** Makes the pre-flight while the sheet is open, and gives what has been found so far. */
export function usePreflight(): Progress & { checkAgain: () => void } {
  const [round, setRound] = useState(0);
  const [progress, setProgress] = useState(nothingYet);
  useEffect(() => {
    let isWanted = true;
    async function follow(): Promise<void> {
      for await (const next of steps()) {
        if (!isWanted) return;
        setProgress(next);
      }
    }
    void follow();
    return () => {
      isWanted = false;
    };
  }, [round]);
  function checkAgain(): void {
    setProgress(nothingYet);
    setRound((last) => last + 1);
  }
  return { ...progress, checkAgain };
}

import { sameWords } from '../../run/milestones/same-words';

/** The index of the option that `answer` names, or -1. Words come first, since an option may itself be a number. */
export function chosenOption(options: string[], answer: string): number {
  const named = options.findIndex((option) => sameWords(option, answer));
  return named >= 0 ? named : options.findIndex((_option, index) => sameWords(String(index + 1), answer));
}

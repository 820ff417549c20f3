import { phrase } from '../../phrase';
import { integer, minutes, text } from '../fields';
import { runSetting } from '../setting';

export const verifySettings = {
  'verify.command': runSetting(
    text,
    '',
    phrase("The project's check"),
    phrase('Sentinel runs this command when the agent stops after changing files, in a sandbox if the agent has one.'),
  ),
  'verify.retries': runSetting(
    integer(0, 10),
    2,
    phrase('Times to send a failure back'),
    phrase('While you are away, a failing check goes back to the agent with its output.'),
  ),
  'verify.timeoutMinutes': runSetting(
    minutes(1, 240),
    15,
    phrase('Minutes that the check may take'),
    phrase('A check that takes longer is ended, and counts as failing.'),
  ),
};

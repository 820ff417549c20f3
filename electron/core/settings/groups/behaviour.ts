import { phrase } from '../../phrase';
import { choice, threshold, toggle } from '../fields';
import { cascadeSteps } from '../list-fields';
import { runSetting } from '../setting';

const tier = choice('keep', 'haiku', 'sonnet', 'opus', 'fable');

export const behaviourSettings = {
  'router.strategy': runSetting(
    choice('off', 'balanced', 'performance', 'economy', 'custom'),
    'off',
    phrase('Model router'),
    phrase('Pick a model by the kind of work, where that loses no warm cache.'),
  ),
  'router.custom.trivial': runSetting(
    tier,
    'keep',
    phrase('Trivial work'),
    phrase('The model under the custom strategy.'),
  ),
  'router.custom.simple': runSetting(
    tier,
    'keep',
    phrase('Simple work'),
    phrase('The model under the custom strategy.'),
  ),
  'router.custom.standard': runSetting(
    tier,
    'keep',
    phrase('Standard work'),
    phrase('The model under the custom strategy.'),
  ),
  'router.custom.hard': runSetting(tier, 'keep', phrase('Hard work'), phrase('The model under the custom strategy.')),
  'router.custom.explore': runSetting(
    tier,
    'keep',
    phrase('Explore agents'),
    phrase('The model under the custom strategy.'),
  ),
  'router.custom.plan': runSetting(tier, 'keep', phrase('Plan agents'), phrase('The model under the custom strategy.')),
  'router.custom.other': runSetting(
    tier,
    'keep',
    phrase('Other agents'),
    phrase('The model under the custom strategy.'),
  ),
  'cascade.enabled': runSetting(
    toggle,
    false,
    phrase('Model cascade'),
    phrase("Step down a chain of models, one handoff at a time. Its thresholds replace Autopilot's."),
  ),
  'cascade.threshold': runSetting(
    threshold,
    { percent: 80 },
    phrase('Step down at'),
    phrase('For steps with no threshold of their own.'),
  ),
  'cascade.steps': runSetting(
    cascadeSteps,
    [
      { agent: 'claude', model: 'claude-opus-4-6' },
      { agent: 'claude', model: 'claude-opus-4-5' },
      { agent: 'gemini', model: 'gemini-2.5-pro' },
    ],
    phrase('Steps'),
    phrase('After the last step, a handoff returns to the first.'),
  ),
  'cascade.inPlace': runSetting(
    toggle,
    false,
    phrase('Switch in place when it fits'),
    phrase('Keep the conversation if the next model has real room for it. This rebuilds the cache.'),
  ),
  'policy.frontier': runSetting(
    toggle,
    false,
    phrase('Frontier Max'),
    phrase('Tell the agent to investigate, finish, verify and report honestly.'),
  ),
  'policy.effort': runSetting(
    choice('keep', 'high', 'xhigh', 'max'),
    'keep',
    phrase('Effort'),
    phrase('Under Frontier Max, from the next launch or resume.'),
  ),
  'policy.releaseCheck': runSetting(
    toggle,
    false,
    phrase('Release check'),
    phrase('Tell the agent to check its work as for a release before calling it done.'),
  ),
  'answers.style': runSetting(
    choice('standard', 'brief', 'plain-technical', 'mission-control', 'quest'),
    'standard',
    phrase('Answer style'),
    phrase('How the agent words its answers.'),
  ),
};

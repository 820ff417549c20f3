import { surveyModels } from '../agents/claude/model-survey';
import type { Service } from './service';

export const modelSurvey: Service = (host) => {
  host.effects.handle('models.survey', async (_effect, run) => {
    const { project, process } = run.state;
    const survey = await surveyModels(
      process.root ?? project,
      run.env ?? (await host.environment),
      process.options.args,
    );
    run.dispatch({ type: 'models.surveyed', ...survey });
  });
};

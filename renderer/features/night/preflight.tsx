import { baseName, type Finding, type Remedy, t, translate } from '@core/view';
import { CircleCheck, Hourglass, Info, RefreshCw, TriangleAlert } from 'lucide-react';
import { attempt } from '../../state/call';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';
import { usePreflight } from './use-preflight';

interface FindingsProps {
  findings: Finding[];
  onRemedy: (remedy: Remedy) => void;
}

/** What needs the user comes first, and all that is fine shares one line. */
function Findings({ findings, onRemedy }: FindingsProps) {
  const passed = findings.filter(({ verdict }) => verdict === 'ok').map(({ text }) => translate(text));
  return (
    <>
      {findings.map(
        (finding, index) =>
          finding.verdict === 'warning' && (
            <Row
              key={index}
              icon={TriangleAlert}
              tone="warning"
              title={translate(finding.text)}
              detail={translate(finding.fix)}
            >
              {finding.remedies?.map((remedy, place) => (
                <Button key={place} size="small" onClick={() => onRemedy(remedy)}>
                  {translate(remedy.label)}
                </Button>
              ))}
            </Row>
          ),
      )}
      {findings.map(
        ({ verdict, text }, index) => verdict === 'note' && <Row key={index} icon={Info} title={translate(text)} />,
      )}
      {passed.length === 1 && <Row icon={CircleCheck} tone="success" title={passed[0]} />}
      {passed.length > 1 && (
        <Row
          icon={CircleCheck}
          tone="success"
          title={t('In good order: {{n}}', { n: passed.length })}
          detail={passed.join(' · ')}
        />
      )}
    </>
  );
}

export function Preflight() {
  const { survey, probed, checked, failure, isOver, checkAgain } = usePreflight();
  const apply = ({ name, input }: Remedy) =>
    void attempt(name, input).then((isDone) => isDone && name === 'settings.set' && checkAgain());
  const again = (
    <Button size="small" variant="ghost" icon={RefreshCw} disabled={!isOver} onClick={checkAgain}>
      {t('Check again')}
    </Button>
  );
  return (
    <>
      <Group title={t('Pre-flight')} actions={again} flush>
        {!isOver && <Row icon={Hourglass} title={t('Trying each project. This uses no tokens.')} />}
        {failure && <Row icon={TriangleAlert} tone="danger" title={failure} />}
        {survey && <Findings findings={survey.machine} onRemedy={apply} />}
        {survey?.projects.length === 0 && <Row icon={Info} title={t('Open a run, and its project is checked here.')} />}
      </Group>
      {survey?.projects.map((project) => (
        <Group key={project} title={baseName(project)} flush>
          <Findings findings={[...(probed[project] ?? []), ...(checked[project] ?? [])]} onRemedy={apply} />
          {!isOver && !checked[project] && (
            <Row icon={Hourglass} title={probed[project] ? t('Its check is still to come') : t('Not tried yet')} />
          )}
        </Group>
      ))}
    </>
  );
}

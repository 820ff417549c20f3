import { baseName, type Finding, type Preflight as Results, type Remedy, t, translate } from '@core/view';
import { CircleCheck, Hourglass, Info, RefreshCw, TriangleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import { attempt, call, reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';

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
  const [outcome, setOutcome] = useState<Results | { failure: string }>();
  useEffect(() => {
    if (outcome) return;
    call('night.preflight', {}).then(setOutcome, (error: unknown) => setOutcome({ failure: reasonOf(error) }));
  }, [outcome]);
  const checkAgain = () => setOutcome(undefined);
  const apply = ({ name, input }: Remedy) =>
    void attempt(name, input).then((isDone) => isDone && name === 'settings.set' && checkAgain());
  const results = outcome && 'projects' in outcome ? outcome : undefined;
  const again = (
    <Button size="small" variant="ghost" icon={RefreshCw} disabled={!outcome} onClick={checkAgain}>
      {t('Check again')}
    </Button>
  );
  return (
    <>
      <Group title={t('Pre-flight')} actions={again} flush>
        {!outcome && <Row icon={Hourglass} title={t('Trying each project. This uses no tokens.')} />}
        {outcome && 'failure' in outcome && <Row icon={TriangleAlert} tone="danger" title={outcome.failure} />}
        {results && <Findings findings={results.machine} onRemedy={apply} />}
        {results?.projects.length === 0 && (
          <Row icon={Info} title={t('Open a run, and its project is checked here.')} />
        )}
      </Group>
      {results?.projects.map(({ project, findings }) => (
        <Group key={project} title={baseName(project)} flush>
          <Findings findings={findings} onRemedy={apply} />
        </Group>
      ))}
    </>
  );
}

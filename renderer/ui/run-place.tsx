import { baseName, t } from '@core/view';
import { Folder, GitBranch, Server } from 'lucide-react';
import styles from './run-place.module.css';

/** Where a run works: its host, its project and its branch, or some of these. */
export function RunPlace({ host, project, branch }: { host?: string; project?: string; branch?: string }) {
  return (
    <span className={styles.place}>
      {host && (
        <span title={t('Host')}>
          <Server size={12} />
          {`${host} `}
        </span>
      )}
      {project && (
        <span title={project}>
          <Folder size={12} />
          {baseName(project)}
        </span>
      )}{' '}
      {branch && (
        <span title={t('Branch {{branch}}', { branch })}>
          <GitBranch size={12} />
          {branch}
        </span>
      )}
    </span>
  );
}

import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from '../ui/feedback';
import { blocksFor } from './contributions';
import type { SlotProps } from './slots';

/** Lets its children load late, or fail, without holding up what is around them. */
export function Isolated({ children }: { children: ReactNode }) {
  return (
    <ErrorBoundary>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  );
}

/** All that features have contributed to one place. */
export function Slot<Name extends keyof SlotProps>({ name, props }: { name: Name; props: SlotProps[Name] }) {
  return blocksFor(name).map(({ Component }, index) => (
    <Isolated key={index}>
      <Component {...props} />
    </Isolated>
  ));
}

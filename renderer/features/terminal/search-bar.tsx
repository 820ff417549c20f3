import { t } from '@core/view';
import { SearchAddon, type ISearchOptions, type ISearchResultChangeEvent } from '@xterm/addon-search';
import type { Terminal } from '@xterm/xterm';
import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent } from 'react';

interface SearchBarProps {
  xterm: Terminal;
  /** Changes each time the user asks to search, which brings the focus back here. */
  request: number;
  onClose: () => void;
}

const MATCH = '#b8923a';
const HIGHLIGHTS: ISearchOptions = {
  decorations: {
    matchBorder: MATCH,
    matchOverviewRuler: MATCH,
    activeMatchBorder: MATCH,
    activeMatchColorOverviewRuler: MATCH,
  },
};

export function SearchBar({ xterm, request, onClose }: SearchBarProps) {
  const field = useRef<HTMLInputElement>(null);
  const search = useRef<SearchAddon>(null);
  const [query, setQuery] = useState('');
  const [results, setResults] = useState<ISearchResultChangeEvent>();

  useEffect(() => {
    const addon = new SearchAddon();
    xterm.loadAddon(addon);
    addon.onDidChangeResults(setResults);
    search.current = addon;
    return () => addon.dispose();
  }, [xterm]);

  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [request]);

  const previous = () => search.current?.findPrevious(query, HIGHLIGHTS);
  const next = () => search.current?.findNext(query, HIGHLIGHTS);

  function change(text: string) {
    setQuery(text);
    search.current?.findPrevious(text, { ...HIGHLIGHTS, incremental: true });
  }

  function handleKey(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing || !['Escape', 'Enter'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape') onClose();
    else if (event.shiftKey) next();
    else previous();
  }

  return (
    <search className="terminal-search">
      <input
        ref={field}
        value={query}
        aria-label={t('Find in terminal')}
        placeholder={t('Find')}
        onChange={(event) => change(event.target.value)}
        onKeyDown={handleKey}
      />
      <output>{query && results && describe(results)}</output>
      <button type="button" aria-label={t('Previous match')} onClick={previous}>
        <ChevronUp size={15} />
      </button>
      <button type="button" aria-label={t('Next match')} onClick={next}>
        <ChevronDown size={15} />
      </button>
      <button type="button" aria-label={t('Close search')} onClick={onClose}>
        <X size={15} />
      </button>
    </search>
  );
}

function describe({ resultIndex, resultCount }: ISearchResultChangeEvent): string {
  if (resultCount === 0) return t('No matches');
  return resultIndex < 0 ? `${resultCount}+` : t('{{n}} of {{total}}', { n: resultIndex + 1, total: resultCount });
}

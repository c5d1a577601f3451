// The small parts that every view is made of.
import type { ComponentChildren, VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from './hooks.js';
import { Icon, type IconName } from './icons.js';

interface Parent {
  readonly children?: ComponentChildren;
}

export function Card(
  props: Parent & { area: string; title: string; aside?: ComponentChildren; grows?: boolean },
): VNode {
  const [grown, setGrown] = useState(false);
  return (
    <section class={`card ${props.area} ${grown ? 'grown' : ''}`} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
        {props.grows && (
          <IconButton
            icon={grown ? 'shrink' : 'grow'}
            label={grown ? 'Shrink' : 'Enlarge'}
            onClick={() => setGrown(!grown)}
          />
        )}
      </header>
      <Contained>{props.children}</Contained>
    </section>
  );
}

/** Keeps a fault in one card from taking the page with it. */
function Contained({ children }: Parent): VNode {
  const [error, retry] = useErrorBoundary();
  if (!error) return <>{children}</>;
  return (
    <Notice kind="error" title="This could not be shown">
      <p>{messageOf(error)}</p>
      <button onClick={retry}>Try again</button>
    </Notice>
  );
}

/** Stands where content is absent, on its way, or failed. */
export function Notice({
  kind,
  title,
  children,
}: Parent & { kind: 'empty' | 'loading' | 'error'; title: string }): VNode {
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      {kind === 'loading' ? <span class="spinner" /> : <Icon name={kind === 'error' ? 'alert' : 'curve'} />}
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Switch<T extends string>(props: {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
}): VNode {
  return (
    <div class="switch" role="group" aria-label={props.label}>
      {props.options.map((option) => (
        <button type="button" key={option} aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {option}
        </button>
      ))}
    </div>
  );
}

export function IconButton(props: { icon: IconName; label: string; disabled?: boolean; onClick: () => void }): VNode {
  const { icon, label, ...rest } = props;
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

const THEME = 'wundt theme';

/** The page follows the system's scheme until this is pressed. A browser may refuse a page its storage. */
function flipTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
  try {
    localStorage.setItem(THEME, style.colorScheme);
  } catch {
    // It then holds until the page is left.
  }
}

function recallTheme(): void {
  try {
    document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? '';
  } catch {
    // Then none was kept.
  }
}

export function TopBar({ product, children }: Parent & { product: string }): VNode {
  useLayoutEffect(recallTheme, []);
  return (
    <header class="top-bar">
      <span class="brand">
        <Icon name="curve" />
        <b>wundt</b> <span>{product}</span>
      </span>
      {children}
      <IconButton icon="theme" label="Switch between light and dark" onClick={flipTheme} />
    </header>
  );
}

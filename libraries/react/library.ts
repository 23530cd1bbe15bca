import type { Library } from '../library.ts';
import type { AnyFunction, Members } from '../runtime.ts';

const same = (value: unknown) => value;

/** An element is plain data. */
function createElement(type: unknown, props: Members | null, ...children: unknown[]): unknown {
  return { type, props: children.length > 0 ? { ...props, children } : (props ?? {}) };
}

export const react: Library = {
  id: 'react',
  ecosystem: 'npm',
  packages: /^react$/,
  shim: (runtime) => ({
    createElement,
    cache: same,
    memo: same,
    forwardRef: same,
    use: same,
    useCallback: same,
    useMemo: (make: AnyFunction) => make(),
    useRef: (current: unknown) => ({ current }),
    useEffect: (effect: AnyFunction) => runtime.defer(effect, 'useEffect'),
    useState: (first: unknown) => [typeof first === 'function' ? first() : first, runtime.standIn('setState')],
    useTransition: () => [false, (action: AnyFunction) => action()],
  }),
};

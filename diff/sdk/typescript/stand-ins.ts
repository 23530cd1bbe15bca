// Dependencies are not downloaded. These declarations stand in for the few whose types wrap an SDK's own.

/** Generated clients wrap every result in an HTTP library's envelope. */
const ENVELOPES = ['Axios', 'Gaxios'].map(
  (name) => `declare module '${name.toLowerCase()}' {
    export interface ${name}Response<T = unknown, D = unknown, H = unknown> { data: T; status: number }
    export type ${name}Promise<T = unknown> = Promise<${name}Response<T>>;
  }`,
);

const COMPONENTS =
  'FC VFC FunctionComponent ComponentType ExoticComponent NamedExoticComponent ForwardRefExoticComponent';

/** A component is a function of its props. */
const REACT = `declare module 'react' {
  namespace React {
    ${COMPONENTS.replace(/\w+/g, 'type $&<P = {}> = (props: P) => unknown;')}
    type MemoExoticComponent<T> = T;
    type PropsWithChildren<P = unknown> = P & { children?: unknown };
    type RefAttributes<T> = { ref?: unknown };
  }
  export = React;
}`;

export const STAND_IN_TEXT = [...ENVELOPES, REACT].join('\n');

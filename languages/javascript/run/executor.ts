import type { Executor } from '../../language.ts';
import { functionAt, functionsAround } from './functions.ts';
import { javascriptRunners } from './launch.ts';
import { JavaScriptModuleServer } from './sources.ts';
import { parseProgram } from './syntax.ts';

export const javascriptExecutor: Executor = {
  runtime: 'node',
  fillsHandlerParameters: false,
  functionsIn(file, text) {
    const program = parseProgram(file, text);
    return {
      at: (offset) => functionAt(program, text, offset),
      around: (offset) => functionsAround(program, text, offset),
    };
  },
  launch: javascriptRunners,
  moduleServer: (root, source, instrumentation) => new JavaScriptModuleServer(root, source, instrumentation),
};

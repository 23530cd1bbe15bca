import { pythonParser } from '../../../diff/sdk/python/parser.ts';
import type { Executor } from '../../language.ts';
import { pythonFunctionsAround } from './functions.ts';
import { findInterpreter } from './interpreter.ts';
import { pythonRunners } from './launch.ts';

export async function loadPythonExecutor(): Promise<Executor> {
  const parser = await pythonParser();
  return {
    runtime: 'other',
    fillsHandlerParameters: true,
    functionsIn: (_file, text) => ({
      at: (offset) => pythonFunctionsAround(parser, text, offset)[0],
      around: (offset) => pythonFunctionsAround(parser, text, offset).reverse(),
    }),
    launch: pythonRunners,
    // A virtual environment only links to its Python, which may be installed anywhere.
    async programsFor(root, workspaces) {
      const { executable, folders } = await findInterpreter(root, workspaces);
      return [executable, ...folders];
    },
  };
}

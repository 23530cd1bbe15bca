// A value that is declared as a base class, such as any channel, is one of its subclasses at run time.
import type TypeScript from 'typescript';
import { ts } from '../../../../diff/sdk/typescript/compiler.ts';
import { isInApplication } from '../application/files.ts';
import { armsOf, memberOfType } from './type-facts.ts';

/** Only those in the base's own file, so that no other file is read. A mixin such as `Texting(Base)` counts too. */
function subclassesOf(base: TypeScript.ClassDeclaration): TypeScript.ClassDeclaration[] {
  const classes = (ts.isModuleBlock(base.parent) ? base.parent : base.getSourceFile()).statements.filter(
    ts.isClassDeclaration,
  );
  const file = base.getSourceFile();
  const family = new Set([base]);
  for (const { name } of family) {
    const isDerived = ({ token, types: [parent] }: TypeScript.HeritageClause) =>
      token === ts.SyntaxKind.ExtendsKeyword &&
      parent?.expression
        .getText(file)
        .split(/[^\w$]+/)
        .includes(name?.text ?? ' ');
    for (const each of classes) if (each.heritageClauses?.some(isDerived)) family.add(each);
  }
  return [...family].slice(1);
}

/** As `memberOfType`, and then among the package's subclasses of the type. */
export function memberOfValue(
  checker: TypeScript.TypeChecker,
  type: TypeScript.Type,
  name: string,
): ReturnType<typeof memberOfType> {
  const own = memberOfType(checker, type, name);
  if (own !== 'missing') return own;
  const subclasses = armsOf(type).flatMap((arm) => {
    const declaration = arm.getConstructSignatures().length === 0 && arm.getSymbol()?.valueDeclaration;
    const isOfPackage = declaration && !isInApplication(declaration);
    return isOfPackage && ts.isClassDeclaration(declaration) ? subclassesOf(declaration) : [];
  });
  return subclasses.map((each) => checker.getTypeAtLocation(each).getProperty(name)).find(Boolean) ?? own;
}

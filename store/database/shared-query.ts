interface Waiting<Question, Answer> {
  question: Question;
  resolve(answer: Promise<Answer>): void;
}

/**
 * Lets the callers of one turn of the event loop share a query, at most `size` of them. Nobody joins a query that has
 * started, so each sees all that was committed before it asked. `run` gives the function that picks out one's answer.
 */
export function sharedQuery<Question, Answer>(
  size: number,
  run: (questions: Question[]) => Promise<(question: Question) => Answer>,
): (question: Question) => Promise<Answer> {
  const waiting: Waiting<Question, Answer>[] = [];

  function start(): void {
    const sharing = waiting.splice(0);
    if (sharing.length === 0) return;
    const result = run(sharing.map(({ question }) => question));
    for (const { question, resolve } of sharing) resolve(result.then((answerTo) => answerTo(question)));
  }

  return (question) =>
    new Promise((resolve) => {
      waiting.push({ question, resolve });
      if (waiting.length >= size) start();
      else if (waiting.length === 1) setImmediate(start);
    });
}

import { openModel } from '../../net/model/model.ts';
import { modelProposer } from './propose.ts';
import { modelReviewer } from './review.ts';
import { votingJudge } from './vote.ts';

/** The three places where a model joins verification and repair, if one is configured. They share its budget. */
export function modelHooks(...settings: Parameters<typeof openModel>) {
  const model = openModel(...settings);
  return model && { judge: votingJudge(model), propose: modelProposer(model), review: modelReviewer(model) };
}

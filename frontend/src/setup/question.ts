/** Which question a draft answers until its user chooses one. The page ticks it and Run starts it, by this one rule. */

import type { Schema } from "~/api/client";

export type Question = Schema<"Answerable">;

export const needsPrior = ({ name }: Question) => name === "response" || name === "cell_types";

/** The best suited, unless it needs known targets and there are none, in the files or on offer. */
export const suggested = (questions: readonly Question[], canHavePrior: boolean): Question | undefined =>
  questions.find((question) => canHavePrior || !needsPrior(question)) ?? questions[0];

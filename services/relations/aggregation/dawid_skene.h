// Dawid and Skene (1979): each worker has a confusion matrix, the chance of each answer given each
// truth, and expectation-maximisation estimates the matrices and the truths in turn.
#pragma once

#include "services/relations/aggregation/ballots.h"

namespace diorama::relations {

// As they describe it. With few votes a worker, most of a matrix is noise.
Aggregate PlainDawidSkene(const Ballots& ballots);

// Each worker's matrix is shrunk toward the whole crowd's, made sharper or blunter by that worker's
// one reliability. How far is learned from the votes, as whatever best predicts a vote that is left
// out, so there is nothing to tune for a set.
Aggregate ShrunkDawidSkene(const Ballots& ballots);

}  // namespace diorama::relations

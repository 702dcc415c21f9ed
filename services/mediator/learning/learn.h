#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/plots.pb.h"
#include "services/mediator/learning/corpus.h"
#include "services/mediator/learning/dictionary.h"

namespace diorama::mediator::learning {

inline constexpr int kMaxTellings = 1000;
inline constexpr size_t kMaxLabelBytes = 200;

// Learns from `corpus`, in place of the request's. NOT_FOUND if no two accounts share an event.
absl::StatusOr<v1::LearntPlot> Learn(const Corpus& corpus, const std::string& title,
                                     const v1::LearnRequest& request, const Dictionary& dictionary);

// The request's events, each with only the sentences that no later one takes, and none that is left
// with none. INVALID_ARGUMENT if one has a number that the corpus lacks.
absl::StatusOr<std::vector<v1::StatedEvent>> SettleEvents(const Corpus& corpus,
                                                          const v1::LearnRequest& request);

}  // namespace diorama::mediator::learning

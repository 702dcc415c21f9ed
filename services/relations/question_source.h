#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "platform/config/environment.h"
#include "services/relations/questions/topics.h"

namespace diorama::relations {

struct QuestionOrder {
  int count = 10;
  // Varies the place and the questions, so that games side by side differ.
  uint64_t seed = 0;
  // Empty for whichever needs answers most.
  std::string place;
  // Those who will answer. They are not asked what they have answered before, while there is more.
  std::vector<std::string> players;
};

// What to ask next. Thread-safe.
class QuestionSource {
 public:
  static absl::StatusOr<std::unique_ptr<QuestionSource>> Open(const Environment& environment);

  QuestionSource(facts::Facts facts, std::shared_ptr<Store> store)
      : facts_(std::move(facts)), store_(std::move(store)) {}

  // Questions about one place, the most useful first; fewer than asked for only if it has no more
  // pairs. Before any scene has been made, the places of the starter facts stand in. NOT_FOUND if
  // the place that is named is unknown.
  absl::StatusOr<std::vector<Question>> Next(const QuestionOrder& order) const;

 private:
  facts::Facts facts_;
  std::shared_ptr<Store> store_;
};

}  // namespace diorama::relations

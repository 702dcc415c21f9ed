// The places that scenes have been made of, and the things that were in them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "platform/store/store.h"
#include "services/relations/questions/place_topics.h"

namespace diorama::relations {

// Past these, further places and things open no questions.
inline constexpr int kMaxOpenPlaces = 2000;
inline constexpr size_t kMaxThingsInPlace = 200;

struct Demand {
  int64_t scenes = 0;
  int64_t last_ms = 0;  // Since 1970.
};

absl::StatusOr<std::map<std::string, Demand>> ReadDemand(Store& store);

// What scenes of `place` have held, or before the first, what `facts` put there. Empty if neither.
absl::StatusOr<PlaceTopics> TopicsOf(const facts::Facts& facts, Store& store,
                                     const std::string& place);

// Counts `scenes` more of a place, and adds those of its things that are new.
absl::Status OpenPlace(Store& store, const PlaceTopics& place, int64_t scenes);

}  // namespace diorama::relations

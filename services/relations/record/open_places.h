// The places that scenes have been made of, and the things that were in them.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "platform/store/store.h"
#include "services/relations/questions/topics.h"

namespace diorama::relations {

struct Demand {
  int64_t scenes = 0;
  int64_t last_ms = 0;  // Since 1970.
};

absl::StatusOr<std::map<std::string, Demand>> ReadDemand(Store& store);

// What scenes of `place` have held, or before the first, what `facts` put there. Empty if neither.
absl::StatusOr<PlaceTopics> TopicsOf(const facts::Facts& facts, Store& store,
                                     const std::string& place);

struct MadeOfPlace {
  PlaceTopics place;
  int64_t scenes = 0;
};

// Counts so many scenes more of each place, and adds those of its things that are new. The places
// must differ. It is one write, as each waits for the disk.
absl::Status OpenPlaces(Store& store, std::span<const MadeOfPlace> places);

// Turns scenes' things into open questions, on a thread of its own so that no scene waits for the
// store: the first at once, then a second's worth at a time, and the last when it is destroyed. If
// the store fails they are lost, until the next scene of that place. Thread-safe.
class QuestionOpener {
 public:
  // `facts` must outlive it.
  QuestionOpener(std::shared_ptr<Store> store, const facts::Facts& facts)
      : store_(std::move(store)), facts_(facts) {}

  void Note(const std::vector<std::string>& place, const std::vector<Topic>& things);

 private:
  void Write(const std::stop_token& stop);

  std::shared_ptr<Store> store_;
  const facts::Facts& facts_;
  std::mutex mutex_;
  std::condition_variable_any noted_;
  std::map<std::string, MadeOfPlace> pending_;
  std::jthread writer_;
};

}  // namespace diorama::relations

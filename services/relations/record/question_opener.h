#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "common/facts/facts.h"
#include "platform/store/store.h"
#include "services/relations/questions/place_topics.h"

namespace diorama::relations {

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
  struct Noted {
    PlaceTopics place;
    int64_t scenes = 0;
  };

  void Write(const std::stop_token& stop);

  std::shared_ptr<Store> store_;
  const facts::Facts& facts_;
  std::mutex mutex_;
  std::condition_variable_any noted_;
  std::map<std::string, Noted> pending_;
  std::jthread writer_;
};

}  // namespace diorama::relations

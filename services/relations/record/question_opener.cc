#include "services/relations/record/question_opener.h"

#include <algorithm>
#include <chrono>

#include "services/relations/consensus/answer.h"
#include "services/relations/record/open_places.h"

namespace diorama::relations {
namespace {

constexpr auto kWriteEvery = std::chrono::seconds(1);

}  // namespace

void QuestionOpener::Note(const std::vector<std::string>& place, const std::vector<Topic>& things) {
  if (place.front().empty() || things.empty()) return;
  const std::lock_guard lock(mutex_);
  Noted& noted = pending_[place.front()];
  if (noted.scenes++ == 0) noted.place.names = place;
  std::vector<Topic>& known = noted.place.things;
  for (const Topic& thing : things) {
    if (known.size() == kMaxThingsInPlace) break;
    if (std::ranges::count(known, thing.name, &Topic::name) > 0 || IsShellPart(thing.name))
      continue;
    // A name that only one caller knows is not for strangers' screens.
    if (!thing.lineage.empty() || facts_.things().Find(thing.name) != nullptr)
      known.push_back(thing);
  }
  if (!writer_.joinable())
    writer_ = std::jthread([this](const std::stop_token& stop) { Write(stop); });
  noted_.notify_one();
}

void QuestionOpener::Write(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (noted_.wait(lock, stop, [&] { return !pending_.empty(); })) {
    const std::map<std::string, Noted> batch = std::exchange(pending_, {});
    lock.unlock();
    for (const auto& [name, noted] : batch)
      OpenPlace(*store_, noted.place, noted.scenes).IgnoreError();
    lock.lock();
    noted_.wait_for(lock, stop, kWriteEvery, [] { return false; });
  }
}

}  // namespace diorama::relations

#include "services/relations/record/open_places.h"

#include <algorithm>
#include <chrono>

#include "diorama/v1/crowd_record.pb.h"
#include "platform/store/wall_clock.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/questions/topics.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

constexpr char kDemandKey[] = "crowd/demand";
// Past these, further places and things open no questions.
constexpr int kMaxOpenPlaces = 2000;
constexpr size_t kMaxThingsInPlace = 200;

std::string PlaceKey(const std::string& place) { return "crowd/places/" + place; }

// False if there was nothing to add.
bool AddThings(const PlaceTopics& place, v1::StoredPlace& stored) {
  const int before = stored.things_size();
  if (stored.names().empty()) stored.mutable_names()->Add(place.names.begin(), place.names.end());
  for (const Topic& thing : place.things) {
    if (std::cmp_less(stored.things_size(), kMaxThingsInPlace) &&
        std::ranges::count(stored.things(), thing.name, &v1::Thing::name) == 0) {
      *stored.add_things() = ThingOf(thing);
    }
  }
  return stored.things_size() > before;
}

constexpr auto kWriteEvery = std::chrono::seconds(1);

}  // namespace

absl::StatusOr<std::map<std::string, Demand>> ReadDemand(Store& store) {
  ASSIGN_OR_RETURN(const auto stored, ReadStored<v1::StoredDemand>(store, kDemandKey));
  std::map<std::string, Demand> demand;
  for (const auto& place : stored.places())
    demand[place.name()] = {place.scenes(), place.last_ms()};
  return demand;
}

absl::StatusOr<PlaceTopics> TopicsOf(const facts::Facts& facts, Store& store,
                                     const std::string& place) {
  ASSIGN_OR_RETURN(const auto stored, ReadStored<v1::StoredPlace>(store, PlaceKey(place)));
  if (stored.things().empty()) return TypicalTopics(facts, place);
  PlaceTopics topics{.names = {stored.names().begin(), stored.names().end()}};
  for (const v1::Thing& thing : stored.things()) topics.things.push_back(TopicOf(thing));
  return topics;
}

absl::Status OpenPlaces(Store& store, std::span<const MadeOfPlace> places) {
  return Transact(store, [&](Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(auto demand, transaction.Read<v1::StoredDemand>(kDemandKey));
    auto& open = *demand.mutable_places();
    for (const auto& [place, scenes] : places) {
      const std::string& name = place.names.front();
      const auto found = std::ranges::find(open, name, &v1::StoredDemand::Place::name);
      if (found == open.end() && open.size() >= kMaxOpenPlaces) continue;
      v1::StoredDemand::Place& wanted = found != open.end() ? *found : *open.Add();
      wanted.set_name(name);
      wanted.set_scenes(wanted.scenes() + scenes);
      wanted.set_last_ms(NowMs());

      ASSIGN_OR_RETURN(const auto bytes, transaction.ReadBytes(PlaceKey(name)));
      // A record that cannot be read must not hold up the other places.
      absl::StatusOr<v1::StoredPlace> stored = DecodeStored<v1::StoredPlace>(bytes);
      if (stored.ok() && AddThings(place, *stored)) {
        transaction.change.Put(PlaceKey(name), Encode(*std::move(stored)));
      }
    }
    transaction.change.Put(kDemandKey, Encode(std::move(demand)));
    return absl::OkStatus();
  });
}

void QuestionOpener::Note(const std::vector<std::string>& place, const std::vector<Topic>& things) {
  if (place.front().empty() || things.empty()) return;
  const std::lock_guard lock(mutex_);
  const bool is_first = pending_.empty();
  MadeOfPlace& noted = pending_[place.front()];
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
  if (is_first) noted_.notify_one();
}

void QuestionOpener::Write(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (noted_.wait(lock, stop, [&] { return !pending_.empty(); })) {
    std::vector<MadeOfPlace> batch;
    batch.reserve(pending_.size());
    for (auto& [name, noted] : std::exchange(pending_, {})) batch.push_back(std::move(noted));
    lock.unlock();
    OpenPlaces(*store_, batch).IgnoreError();
    lock.lock();
    noted_.wait_for(lock, stop, kWriteEvery, [] { return false; });
  }
}

}  // namespace diorama::relations

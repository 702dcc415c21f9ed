#include "services/relations/record/open_places.h"

#include <algorithm>

#include "diorama/v1/crowd_record.pb.h"
#include "platform/store/wall_clock.h"
#include "services/relations/record/stored.h"
#include "services/relations/record/topics.h"

namespace diorama::relations {
namespace {

constexpr char kDemandKey[] = "crowd/demand";
constexpr int kMaxAttempts = 8;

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

absl::Status OpenPlace(Store& store, const PlaceTopics& place, int64_t scenes) {
  const std::string& name = place.names.front();
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const Store::Values before, store.GetMany({kDemandKey, PlaceKey(name)}));
    ASSIGN_OR_RETURN(auto demand, DecodeStored<v1::StoredDemand>(before[0]));
    ASSIGN_OR_RETURN(auto stored, DecodeStored<v1::StoredPlace>(before[1]));

    auto& places = *demand.mutable_places();
    const auto found = std::ranges::find(places, name, &v1::StoredDemand::Place::name);
    if (found == places.end() && places.size() >= kMaxOpenPlaces) return absl::OkStatus();
    v1::StoredDemand::Place& wanted = found != places.end() ? *found : *places.Add();
    wanted.set_name(name);
    wanted.set_scenes(wanted.scenes() + scenes);
    wanted.set_last_ms(NowMs());

    Change change;
    change.Expect(kDemandKey, before[0]).Put(kDemandKey, Encode(std::move(demand)));
    if (AddThings(place, stored)) {
      change.Expect(PlaceKey(name), before[1]).Put(PlaceKey(name), Encode(std::move(stored)));
    }
    ASSIGN_OR_RETURN(const bool done, store.Commit(change));
    if (done) return absl::OkStatus();
  }
  return absl::AbortedError("others keep opening questions");
}

}  // namespace diorama::relations

#include "pipeline/pack_review.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/parallel.h"
#include "common/words.h"

namespace diorama::pipeline {
namespace {

constexpr double kUsual = 0.5;      // A likelihood.
constexpr double kFurniture = 0.4;  // Metres: it is so high, and stands on the floor.
constexpr double kLeastShare = 0.5;

// The usual things of each kind of room, by its name.
absl::StatusOr<std::map<std::string, std::vector<v1::Thing>>> UsualThings(
    const v1::ListPlacesReply& known, Stages& stages) {
  std::vector<v1::ExpandReply> rooms(known.places_size());
  RETURN_IF_ERROR(TryInParallel(known.places_size(), stages.SpacesAtOnce(), [&](int i) {
    if (HasName(known.places(i).lineage(), "building")) return absl::OkStatus();
    v1::ExpandRequest request;
    request.set_prompt(known.places(i).name());
    request.add_sources("starter");
    absl::StatusOr<v1::ExpandReply> room = stages.Expand(request).get();
    if (room.ok()) rooms[i].Swap(&*room);
    const bool is_no_room =
        absl::IsNotFound(room.status()) || absl::IsInvalidArgument(room.status());
    return is_no_room ? absl::OkStatus() : room.status();
  }));
  std::map<std::string, std::vector<v1::Thing>> usual;
  for (int i = 0; i < known.places_size(); ++i) {
    for (const v1::Thing& thing : rooms[i].items()) {
      if (thing.likelihood() >= kUsual) usual[known.places(i).name()].push_back(thing);
    }
  }
  return usual;
}

double WeightOf(const v1::Thing& thing) {
  const v1::Size& size = thing.size();
  return thing.likelihood() * std::sqrt(size.width() * std::max(size.height(), size.depth()));
}

v1::PlaceCover CoverOf(std::vector<v1::Thing> things,
                       const std::map<std::string, v1::ReadPackReply::Cover>& covers) {
  std::ranges::stable_sort(things, std::greater(), WeightOf);
  v1::PlaceCover place;
  double all = 0;
  double had = 0;
  bool lacks_furniture = false;
  for (const v1::Thing& thing : things) {
    const v1::ReadPackReply::Cover cover = covers.at(thing.name());
    all += WeightOf(thing);
    if (cover == v1::ReadPackReply::STOOD_IN_FOR) place.add_stood_in_for(thing.name());
    if (cover != v1::ReadPackReply::LACKING) {
      had += WeightOf(thing);
      continue;
    }
    place.add_lacks(thing.name());
    lacks_furniture |= thing.likelihood() == 1 && thing.size().height() >= kFurniture &&
                       HasName(thing.lineage(), "furniture");
  }
  place.set_share(all > 0 ? std::round(100 * had / all) / 100 : 0);
  place.set_furnishes(!lacks_furniture && place.share() >= kLeastShare);
  return place;
}

}  // namespace

absl::StatusOr<v1::PackReview> ReviewPack(const v1::PackRequest& request, Stages& stages) {
  ASSIGN_OR_RETURN(const v1::ListPlacesReply known, stages.ListPlaces({}).get());
  v1::ReadPackRequest read;
  *read.mutable_files() = request.files();
  read.set_manifest(request.manifest());
  read.set_library(request.library());
  *read.mutable_known() = known.things();
  ASSIGN_OR_RETURN(*read.mutable_words(),
                   stages.Ask<v1::LookUpThingsRequest>("Assets", "ListPackWords", read).get());
  ASSIGN_OR_RETURN(*read.mutable_meanings(), stages.LookUpThings(read.words()).get());
  ASSIGN_OR_RETURN(const auto usual, UsualThings(known, stages));
  std::map<std::string, v1::ReadPackReply::Cover> covers;
  for (const auto& [place, things] : usual) {
    for (const v1::Thing& thing : things) {
      if (covers.try_emplace(thing.name()).second) *read.add_wanted() = thing;
    }
  }
  ASSIGN_OR_RETURN(v1::ReadPackReply pack,
                   stages.Ask<v1::ReadPackReply>("Assets", "ReadPack", read).get());
  if (pack.covers_size() != read.wanted_size()) {
    return absl::InternalError("assets did not answer for each thing");
  }
  for (int i = 0; i < read.wanted_size(); ++i) covers[read.wanted(i).name()] = pack.covers(i);

  v1::PackReview review;
  review.mutable_models()->Swap(pack.mutable_models());
  review.mutable_refused()->Swap(pack.mutable_refused());
  review.mutable_notes()->Swap(pack.mutable_notes());
  review.set_manifest(pack.manifest());
  for (const auto& [place, things] : usual) {
    (*review.add_places() = CoverOf(things, covers)).set_place(place);
  }
  auto& places = *review.mutable_places();
  std::stable_sort(places.pointer_begin(), places.pointer_end(), [](const auto* a, const auto* b) {
    return std::pair(a->furnishes(), a->share()) > std::pair(b->furnishes(), b->share());
  });
  return review;
}

}  // namespace diorama::pipeline

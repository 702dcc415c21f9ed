#include "pipeline/editing/scene_index.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/facts/relation_words.h"
#include "common/space/lie.h"
#include "common/space/room_message.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "pipeline/request_limits.h"

namespace diorama::pipeline::editing {
namespace {

constexpr int kMaxEditedThings = 5000;
constexpr int kHighestStack = 16;

absl::Status CheckSupports(const v1::Scene& scene) {
  std::map<std::string, std::string> supports;
  for (const v1::Placement& thing : scene.placements()) supports[thing.id()] = thing.support();
  for (const auto& [id, support] : supports) {
    int height = 0;
    for (auto host = supports.find(support); host != supports.end();
         host = supports.find(host->second)) {
      if (++height > kHighestStack) {
        return Invalid("scene.placements: ", Quoted(id), " rests on itself, or on over ",
                       kHighestStack, " things; change its support");
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

bool IsFitForId(const std::string& id) {
  // The placer's own ids are a name and a number.
  return !id.empty() && id.size() <= 2 * kMaxNameBytes && !HasName(facts::kShellParts, id);
}

absl::Status CheckEditable(const v1::Scene& scene) {
  if (const absl::Status status = CheckFormat(scene); !status.ok()) {
    return Invalid("scene: ", status.message());
  }
  const v1::Room& room = scene.room();
  for (const double side : {room.width(), room.depth(), room.height()}) {
    if (side >= kMinRoomSide && side <= kMaxRoomSide) continue;
    return Invalid("scene.room needs a width, depth and height from ", kMinRoomSide, " to ",
                   kMaxRoomSide, " m");
  }
  if (std::max({room.outline_size(), room.doors_size(), room.windows_size()}) > kMaxRoomParts) {
    return Invalid("scene.room is over the limit of ", kMaxRoomParts, " corners, doors or windows");
  }
  RETURN_IF_ERROR(ReadRoom(room).status());
  return CheckThings(scene);
}

absl::Status CheckThings(const v1::Scene& scene) {
  if (std::max({scene.placements_size() + scene.unplaced_size(), scene.models_size(),
                scene.things_size(), scene.pinned_size()}) > kMaxEditedThings) {
    return Invalid("scene.placements: over the limit of ", kMaxEditedThings, " things for an edit");
  }
  Ids hashes;
  for (const v1::Model& model : scene.models()) {
    hashes.insert(model.hash());
    for (const v1::Surface& top : model.surfaces()) {
      const double extent = std::abs(top.x()) + std::abs(top.z()) + std::abs(top.width()) +
                            std::abs(top.depth()) + std::abs(top.height()) +
                            std::abs(top.headroom());
      RETURN_IF_ERROR(
          CheckRange("scene.models: the extent of a surface", extent, 0, kFarthest, "m"));
    }
  }
  Ids ids;
  for (const v1::Placement& placement : scene.placements()) {
    const std::string field = absl::StrCat("scene.placements[", ids.size(), "]");
    if (!IsFitForId(placement.id()) || !ids.insert(placement.id()).second) {
      return Invalid(field, " needs an id of its own");
    }
    RETURN_IF_ERROR(CheckLyingBody(field, placement));
    if (placement.category().empty()) return Invalid(field, " needs a category");
    if (!hashes.contains(placement.model())) {
      return Invalid(field, ".model ", Quoted(placement.model()), " is not among the models");
    }
  }
  for (const v1::Unplaced& unplaced : scene.unplaced()) {
    if (!IsFitForId(unplaced.id()) || unplaced.category().empty() ||
        !ids.insert(unplaced.id()).second) {
      return Invalid("scene.unplaced: each needs a category, and an id of its own");
    }
  }
  return CheckSupports(scene);
}

v1::Placement* FindPlacement(v1::Scene& scene, const std::string& id) {
  const auto found = std::ranges::find(*scene.mutable_placements(), id, &v1::Placement::id);
  return found == scene.mutable_placements()->end() ? nullptr : &*found;
}

const v1::Model* FindModel(const v1::Scene& scene, const std::string& hash) {
  const auto found = std::ranges::find(scene.models(), hash, &v1::Model::hash);
  return found == scene.models().end() ? nullptr : &*found;
}

const v1::Provenance* FindProvenance(const v1::Scene& scene, const std::string& category) {
  const auto found = std::ranges::find(scene.things(), category, &v1::Provenance::category);
  return found == scene.things().end() ? nullptr : &*found;
}

absl::StatusOr<v1::Placement*> NeedPlacement(v1::Scene& scene, const std::string& id) {
  if (v1::Placement* found = FindPlacement(scene, id)) return found;
  std::vector<std::string> ids;
  for (const v1::Placement& placement : scene.placements()) ids.push_back(placement.id());
  return Invalid("nothing in the room has the id ", Quoted(id),
                 id.size() <= kMaxNameBytes ? DidYouMean(Suggest(id, ids)) : "");
}

absl::StatusOr<std::string> NewId(const std::string& asked, const std::string& category,
                                  const std::string& prefix, v1::Scene& scene) {
  const auto is_free = [&](const std::string& id) {
    return FindPlacement(scene, id) == nullptr &&
           std::ranges::count(scene.unplaced(), id, &v1::Unplaced::id) == 0;
  };
  if (!asked.empty()) {
    std::string id = asked.starts_with(prefix) ? asked : prefix + asked;
    if (asked.size() <= kMaxNameBytes && IsFitForId(id) && is_free(id)) return id;
    return Invalid("the id ", Quoted(asked), " is taken or over ", kMaxNameBytes,
                   " bytes; choose another");
  }
  for (int number = 1;; ++number) {
    std::string id = absl::StrCat(prefix, absl::StrReplaceAll(category, {{" ", "_"}}), "_", number);
    if (is_free(id)) return id;
  }
}

Ids WithLoad(const v1::Scene& scene, Ids ids) {
  for (bool grew = true; grew;) {
    grew = false;
    for (const v1::Placement& placement : scene.placements()) {
      if (ids.contains(placement.support())) grew |= ids.insert(placement.id()).second;
    }
  }
  return ids;
}

absl::Status RefuseProps(const Ids& ids, const v1::Scene& scene) {
  const auto refuse = [&](const auto& things) {
    for (const auto& thing : things) {
      if (!thing.has_prop() || !ids.contains(thing.id())) continue;
      return Invalid("the story needs ", Quoted(thing.prop().name()),
                     "; move it, or take it out of the story");
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(refuse(scene.placements()));
  return refuse(scene.unplaced());
}

bool IsPinned(const v1::Scene& scene, const std::string& id) { return HasName(scene.pinned(), id); }

void Pin(v1::Scene& scene, const std::string& id) {
  for (const v1::Placement* thing = FindPlacement(scene, id); thing != nullptr;
       thing = FindPlacement(scene, thing->support())) {
    if (!IsPinned(scene, thing->id())) scene.add_pinned(thing->id());
  }
}

void Unpin(v1::Scene& scene, const std::string& id) {
  const Ids freed = WithLoad(scene, {id});
  auto& pinned = *scene.mutable_pinned();
  const auto is_freed = [&](const std::string& other) { return freed.contains(other); };
  pinned.erase(std::remove_if(pinned.begin(), pinned.end(), is_freed), pinned.end());
}

void StandUp(const v1::Scene& scene, v1::Placement& placement) {
  if (LieOf(placement).is_upright()) return;
  placement.clear_pitch();
  placement.clear_roll();
  const v1::Provenance* kind = FindProvenance(scene, placement.category());
  placement.set_has_front(kind != nullptr && kind->traits().has_front());
}

void Dress(v1::Scene& scene, v1::Placement& placement, const v1::Model& model) {
  placement.set_model(model.hash());
  *placement.mutable_size() = model.size();
  if (FindModel(scene, model.hash()) == nullptr) *scene.add_models() = model;
}

}  // namespace diorama::pipeline::editing

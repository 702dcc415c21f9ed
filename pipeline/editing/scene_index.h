// Finding things in a scene that is being edited.
#pragma once

#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline::editing {

using Ids = std::set<std::string>;

template <typename Things>
Ids IdsOf(const Things& things) {
  Ids ids;
  for (const auto& thing : things) ids.insert(thing.id());
  return ids;
}

inline double VolumeOf(const v1::Placement& thing) {
  return thing.size().width() * thing.size().height() * thing.size().depth();
}

// A placement's `support` could not tell a thing called "floor" from the floor.
bool IsFitForId(const std::string& id);

// Whether a scene that a caller sent is whole enough to be edited. The rest of this folder relies
// on it: ids are unique, every model is listed, and no thing rests on itself.
absl::Status CheckEditable(const v1::Scene& scene);

// The part of that which is not about its room.
absl::Status CheckThings(const v1::Scene& scene);

// Null if there is none.
v1::Placement* FindPlacement(v1::Scene& scene, const std::string& id);
const v1::Model* FindModel(const v1::Scene& scene, const std::string& hash);
const v1::Provenance* FindProvenance(const v1::Scene& scene, const std::string& category);

// INVALID_ARGUMENT, with the nearest ids, if there is none.
absl::StatusOr<v1::Placement*> NeedPlacement(v1::Scene& scene, const std::string& id);

// `asked` with the prefix of its space, or else a free id like "floor_lamp_1".
absl::StatusOr<std::string> NewId(const std::string& asked, const std::string& category,
                                  const std::string& prefix, v1::Scene& scene);

// `ids`, and all that rests on them, however high the stack.
Ids WithLoad(const v1::Scene& scene, Ids ids);

// INVALID_ARGUMENT if one of `ids`, placed or not, is a story's prop.
absl::Status RefuseProps(const Ids& ids, const v1::Scene& scene);

bool IsPinned(const v1::Scene& scene, const std::string& id);
// With what it rests on.
void Pin(v1::Scene& scene, const std::string& id);
// With what rests on it.
void Unpin(v1::Scene& scene, const std::string& id);

// Sets a toppled thing upright where it is.
void StandUp(const v1::Scene& scene, v1::Placement& placement);

// Gives the placement this model at the model's size, and lists it in the scene.
void Dress(v1::Scene& scene, v1::Placement& placement, const v1::Model& model);

}  // namespace diorama::pipeline::editing

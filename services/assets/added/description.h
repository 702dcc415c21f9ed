#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "diorama/v1/assets.pb.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

enum class Up { kY, kZ };

// What a user says of a model, by flag or in a manifest. What is unset is worked out.
struct Description {
  std::vector<std::string> names;
  std::vector<std::string> styles;
  std::optional<glm::vec3> size;  // In metres, once it is upright and turned.
  std::optional<float> metres_per_unit;
  std::optional<Up> up;
  std::optional<float> turn;  // Degrees about the upright, to bring its front to +Z.
  std::string title;
  std::string author;
  std::string licence;
  std::string prefab;
  bool keeps_helpers = false;  // Parts that look like collision hulls, coarse copies or shadows.
  std::optional<v1::StoredModel::Role> role;
  bool fits_alone = false;  // It is scaled to its thing's typical size, and not with its pack.
};

// The names of the flags and of a manifest's columns.
inline constexpr const char* kDescriptionFields[] = {
    "name",   "style",   "size",   "units",   "up",   "turn", "title",
    "author", "licence", "prefab", "helpers", "role", "fit"};

// Sets one of those from text, unless that is empty. INVALID_ARGUMENT says what it should be like.
absl::Status SetField(const std::string& field, const std::string& text, Description& description);

// As a user writes it: "dressed".
std::string RoleName(v1::StoredModel::Role role);

// "sm office chair" for "SM_OfficeChair_02".
std::string SpaceWords(const std::string& name);

// "props/SM_OfficeChair_02.glb" is an "office chair", and so is "office chair/scene.gltf". Empty if
// no part of the path names a thing.
std::string NameFromPath(const std::string& path);

struct Unit {
  const char* name;
  float metres;
};

// The likeliest first.
inline constexpr Unit kUnits[] = {
    {"m", 1}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}};

}  // namespace diorama::assets

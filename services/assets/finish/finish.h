#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "diorama/v1/knowledge.pb.h"
#include "glm/vec3.hpp"

namespace diorama::assets {

// Which of a room's colours a recipe's material takes. A mesh's material has it at the end of its
// name: "fabric:cloth".
inline constexpr std::array<std::string_view, 4> kRoles = {"cloth", "accent", "paint", "wood"};

// Colours are sRGB.
using Colour = std::optional<glm::vec3>;

// How a built model is repainted. It changes no triangle, so no size or surface.
struct Finish {
  // What was asked of its main parts, as in v1::Attributes.
  Colour colour;
  std::string material;
  std::string pattern;
  // From the room's palette.
  Colour cloth;
  Colour other_cloth;
  Colour accent;
  Colour paint;
  Colour wood;
  int wear = 0;  // In tenths.
};

// What is common to all of a thing's models. INVALID_ARGUMENT names a value that is not known.
absl::StatusOr<Finish> ReadFinish(const v1::Attributes& attributes, const v1::Look& look);

// Gives `finish` its colours from the look's palette, if it has one. Paint and wood are the same
// throughout a room; cloth goes by the thing, and by which of its models this is.
void TakePalette(const v1::Look& look, const std::string& thing, int model, Finish& finish);

// Leaves out the colours of any role that `roles`, a text of words from kRoles, lacks.
void KeepRoles(const std::string& roles, Finish& finish);

// As in a Model.source: ";colour=2b4f9c;wear=5". Empty for a finish that changes nothing.
std::string FinishText(const Finish& finish);

// Reads one field of that. False if it is none.
bool ReadFinishField(const std::string& key, const std::string& value, Finish& finish);

}  // namespace diorama::assets

// Reads a pack's models together: what each is, which way is up and front, and one scale for all.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/assets/added/conversion.h"
#include "services/assets/pack/naming.h"

namespace diorama::assets {

struct PackMember {
  std::string path;              // With the name of its folder or archive first.
  bool is_named = false;         // The user said what it is.
  bool has_role = false;         // And what role it has.
  std::optional<Survey> survey;  // None for a prefab with no file.
  // What the user said. What they left open is filled in, but for the units of one that is not
  // `in_scale`.
  Description description;

  // The rest is found.
  const KnownThing* thing = nullptr;
  std::vector<std::string> words;
  std::optional<glm::vec3> typical;  // For ConvertModel.
  bool in_scale = false;             // It has the pack's scale.
};

// Returns the factor by which the pack is scaled, if its models are of one scale.
std::optional<float> ReadTogether(const Namer& namer, std::vector<PackMember>& members);

}  // namespace diorama::assets

#pragma once

#include <compare>
#include <set>
#include <string>

#include "common/mesh/glb_writer.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

// What a model's licence asks to be shown.
struct Credit {
  std::string title;
  std::string author;
  std::string licence;
  std::string library;

  auto operator<=>(const Credit&) const = default;
};

// A node for each piece, marked as docs/api.md says, and the credits.
void AddToGlb(const Stage& shell, const Stage& furniture, const std::set<Credit>& credits,
              GlbWriter& writer);

// A GLB of that alone.
std::string WriteSceneGlb(const Stage& shell, const Stage& furniture,
                          const std::set<Credit>& credits);

}  // namespace diorama::renderer

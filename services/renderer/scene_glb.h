#pragma once

#include <compare>
#include <set>
#include <string>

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

// The whole room as one GLB: a node for each piece, marked as docs/rendering.md says.
std::string WriteSceneGlb(const Stage& shell, const Stage& furniture,
                          const std::set<Credit>& credits);

}  // namespace diorama::renderer

#pragma once

#include <array>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama::facts {

// The parts of a room's shell that a relation may name.
inline constexpr std::array<absl::string_view, 5> kShellParts = {"floor", "wall", "ceiling", "door",
                                                                 "window"};

struct RelationWords {
  absl::string_view phrase;  // As in facts and prompts.
  absl::string_view label;   // As in messages.
};

inline constexpr std::array<RelationWords, 9> kRelations = {{
    {"on top of", "on_top"},
    {"under", "under"},
    {"above", "above"},
    {"next to", "next_to"},
    {"in front of", "in_front_of"},
    {"behind", "behind"},
    {"far from", "far_from"},
    {"faces", "faces"},
    {"no relation", "no_relation"},
}};

// The label for a label or phrase in any letter case. The error lists the labels.
absl::StatusOr<std::string> ReadLabel(absl::string_view text);

}  // namespace diorama::facts

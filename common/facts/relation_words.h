#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama::facts {

// The parts of a room's shell that a relation may name.
inline constexpr std::array<absl::string_view, 5> kShellParts = {"floor", "wall", "ceiling", "door",
                                                                 "window"};

// How a subject stands to an object, as docs/api.md states it. The numbers are stored with votes.
enum class Label : uint8_t {
  kOnTop,
  kUnder,
  kAbove,
  kNextTo,
  kInFrontOf,
  kBehind,
  kFarFrom,
  kNoRelation,
  // Reverses that have no name, so that no text gives them: a chair in front of a desk does not
  // have the desk behind it.
  kHasAbove,
  kHasInFront,
  kHasBehind,
  kFaces,
  // What only a description or a caller says, of objects.
  kLeftOf,
  kRightOf,
  kNear,
  kAcrossFrom,
  kAround,
  kInside,
  kStackedOn,
  kInRowWith,
  kAtLongSide,
  kAtShortSide,
  kInMiddleOf,
  kInCorner,
};

struct RelationWords {
  Label label;
  const char* name;          // As in messages.
  absl::string_view phrase;  // As in facts and prompts.
};

inline constexpr std::array<RelationWords, 9> kRelations = {{
    {Label::kOnTop, "on_top", "on top of"},
    {Label::kUnder, "under", "under"},
    {Label::kAbove, "above", "above"},
    {Label::kNextTo, "next_to", "next to"},
    {Label::kInFrontOf, "in_front_of", "in front of"},
    {Label::kBehind, "behind", "behind"},
    {Label::kFarFrom, "far_from", "far from"},
    {Label::kFaces, "faces", "faces"},
    {Label::kNoRelation, "no_relation", "no relation"},
}};

inline constexpr std::array<RelationWords, 12> kDescribedRelations = {{
    {Label::kLeftOf, "left_of", "left of"},
    {Label::kRightOf, "right_of", "right of"},
    {Label::kNear, "near", "near"},
    {Label::kAcrossFrom, "across_from", "across from"},
    {Label::kAround, "around", "around"},
    {Label::kInside, "inside", "inside"},
    {Label::kStackedOn, "stacked_on", "stacked on"},
    {Label::kInRowWith, "in_row_with", "in a row with"},
    {Label::kAtLongSide, "at_long_side", "at the long side of"},
    {Label::kAtShortSide, "at_short_side", "at the short side of"},
    {Label::kInMiddleOf, "in_middle_of", "in the middle of"},
    {Label::kInCorner, "in_corner", "in a corner of"},
}};

// The same fact with subject and object exchanged: "a on top of b" is "b under a". Not for kFaces.
Label Reversed(Label label);

// For a label that has no name, those of its reverse.
const RelationWords& WordsOf(Label label);
inline const char* NameOf(Label label) { return WordsOf(label).name; }

// From a name or a phrase, in any letter case.
std::optional<Label> ParseLabel(absl::string_view text);

// The same, of kDescribedRelations too.
std::optional<Label> ParseAnyLabel(absl::string_view text);

// As ParseLabel, with an error that lists the names.
absl::StatusOr<Label> ReadLabel(absl::string_view text);

}  // namespace diorama::facts

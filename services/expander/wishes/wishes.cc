#include "services/expander/wishes/wishes.h"

#include "absl/strings/str_cat.h"
#include "common/facts/description.h"
#include "common/status_macros.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr facts::Range kCount = {0, 500};
constexpr facts::Range kSide = {1, 100};  // Metres.
constexpr facts::Range kGap = {0, 50};
constexpr facts::Range kScale = {0.25, 4};
constexpr facts::Range kClutter = {kEmptyClutter, 4};
constexpr facts::Range kHeight = {1, 30};

absl::Status CheckRange(double value, facts::Range allowed, const std::string& what) {
  if (value >= allowed.low && value <= allowed.high) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(what, " must be from ", allowed.low, " to ", allowed.high));
}

}  // namespace

absl::Status CheckWishes(const Wishes& wishes) {
  for (const Wishes::Wanted& wanted : wishes.with) {
    RETURN_IF_ERROR(CheckRange(wanted.count, kCount, "the number of " + Quoted(wanted.name)));
  }
  for (const Wishes::Relation& relation : wishes.relations) {
    RETURN_IF_ERROR(CheckRange(relation.gap.value_or(0), kGap, "a wished gap, in metres,"));
  }
  if (wishes.width != 0 || wishes.depth != 0) {
    RETURN_IF_ERROR(CheckRange(wishes.width, kSide, "the floor's width, in metres,"));
    RETURN_IF_ERROR(CheckRange(wishes.depth, kSide, "the floor's depth, in metres,"));
  }
  if (wishes.height != 0) {
    RETURN_IF_ERROR(CheckRange(wishes.height, kHeight, "the ceiling's height, in metres,"));
  }
  if (wishes.scale != 0) RETURN_IF_ERROR(CheckRange(wishes.scale, kScale, "wishes.scale"));
  if (wishes.clutter != 0) RETURN_IF_ERROR(CheckRange(wishes.clutter, kClutter, "wishes.clutter"));
  return absl::OkStatus();
}

}  // namespace diorama::expander

#include "services/expander/wishes/wishes.h"

#include "common/bounds.h"
#include "common/facts/description.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::expander {
namespace {

constexpr facts::Range kCount = {0, 500};
constexpr facts::Range kSide = {1, 100};  // Metres.
constexpr facts::Range kGap = {0, 50};
constexpr facts::Range kScale = {0.25, 4};
constexpr facts::Range kClutter = {kEmptyClutter, 4};
constexpr facts::Range kHeight = {1, 30};

absl::Status CheckSide(absl::string_view name, double side, facts::Range allowed) {
  return CheckRange(name, side == kSideOfNothing ? 0 : side, allowed.low, allowed.high, "m");
}

}  // namespace

absl::Status CheckWishes(const Wishes& wishes) {
  for (const Wishes::Wanted& wanted : wishes.with) {
    RETURN_IF_ERROR(
        CheckRange("the number of " + Quoted(wanted.name), wanted.count, kCount.low, kCount.high));
  }
  for (const Wishes::Relation& relation : wishes.relations) {
    RETURN_IF_ERROR(CheckRange("a wished gap", relation.gap.value_or(0), kGap.low, kGap.high, "m"));
  }
  if (wishes.width != 0 || wishes.depth != 0) {
    RETURN_IF_ERROR(CheckSide("the floor's width", wishes.width, kSide));
    RETURN_IF_ERROR(CheckSide("the floor's depth", wishes.depth, kSide));
  }
  if (wishes.height != 0) {
    RETURN_IF_ERROR(CheckSide("the ceiling's height", wishes.height, kHeight));
  }
  if (wishes.scale != 0) {
    RETURN_IF_ERROR(CheckRange("wishes.scale", wishes.scale, kScale.low, kScale.high));
  }
  if (wishes.clutter != 0) {
    RETURN_IF_ERROR(CheckRange("wishes.clutter", wishes.clutter, kClutter.low, kClutter.high));
  }
  return absl::OkStatus();
}

}  // namespace diorama::expander

#include "services/relations/support.h"

#include <algorithm>

#include "common/space/measures.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {
namespace {

// Metres. What is no higher is a raised floor, such as a pallet, and carries whatever fits.
constexpr double kPlatformHeight = 0.3;
// Metres. The most that a thing on a hook stands out from the wall, as a guitar does.
constexpr double kHookDepth = 0.3;
// Metres. What has no longer side is lifted by hand.
constexpr double kHandySide = 0.7;
// Cubic metres, which stand for weight. The most that a wall or furniture is given to carry, as a
// television; and of what belongs on the floor, as a suitcase.
constexpr double kLargestLoad = 0.2;
constexpr double kLargestLoadFromFloor = 0.085;

double Volume(const facts::Size& size) { return Footprint(size) * size.height; }

bool IsHung(const Body& body) { return body.on_wall || body.on_ceiling; }

bool HangsOnWall(const Body& body) {
  const facts::Size& size = body.size;
  if (body.on_wall) return true;
  if (Volume(size) == 0) return !body.on_floor;
  const bool is_flat =
      size.depth < size.width && size.depth <= std::min(size.height / 2, kHookDepth);
  return is_flat && Volume(size) <= kLargestLoad;
}

bool HangsFromCeiling(const Body& body) {
  if (body.on_ceiling) return true;
  const bool dangles = body.size.height >= std::max(body.size.width, body.size.depth);
  return !body.on_floor && IsHandy(body.size) && (body.on_wall || dangles);
}

bool RestsOn(const Body& upper, const Body& lower) {
  if (lower.on_ceiling || !FitsOn(upper.size, lower.size)) return false;
  if (lower.on_floor && lower.size.height > 0 && lower.size.height <= kPlatformHeight) return true;
  if (!upper.on_floor) return Volume(upper.size) <= kLargestLoad;
  return IsHandy(upper.size) && Volume(upper.size) <= kLargestLoadFromFloor;
}

}  // namespace

Bodies BodiesOf(const std::vector<Topic>& things, const std::vector<Relation>& priors) {
  Bodies bodies;
  for (const Topic& thing : things) bodies[thing.name].size = thing.size;
  for (const Relation& prior : priors) {
    if (prior.label != Label::kOnTop) continue;
    Body& body = bodies[prior.subject];
    if (prior.object == "floor") body.on_floor = true;
    if (prior.object == "wall") body.on_wall = true;
    if (prior.object == "ceiling") body.on_ceiling = true;
  }
  return bodies;
}

bool IsHandy(const facts::Size& size) {
  return std::max({size.width, size.height, size.depth}) <= kHandySide;
}

bool FitsOn(const facts::Size& upper, const facts::Size& lower) {
  if (Footprint(lower) == 0) return true;
  // A rug lies under things, and does not carry them.
  return lower.height > ToMetres(kRugHeight) && Footprint(upper) <= Footprint(lower);
}

bool CanBe(const Claim& relation, const Bodies& bodies) {
  const Body& subject = bodies.at(relation.subject);
  const bool is_above = relation.label == Label::kAbove;
  if (relation.label == Label::kUnder) {
    if (IsShellPart(relation.object)) return true;
    const Body& upper = bodies.at(relation.object);
    return IsHung(upper) || subject.size.height <= upper.size.height;
  }
  if ((!is_above && relation.label != Label::kOnTop) || relation.object == "floor") return true;
  if (relation.object == "ceiling") return HangsFromCeiling(subject);
  // A door or window is in a wall.
  if (IsShellPart(relation.object)) return HangsOnWall(subject);
  if (is_above && (HangsOnWall(subject) || HangsFromCeiling(subject))) return true;
  return RestsOn(subject, bodies.at(relation.object));
}

}  // namespace diorama::relations

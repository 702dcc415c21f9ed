#include "tests/services/placer/problems.h"

#include <cmath>
#include <numbers>

#include "absl/strings/str_split.h"
#include "services/placer/handler.h"
#include "tests/services/placer/faults.h"
#include "tests/support/status_matchers.h"

namespace diorama::placer {
namespace {

void Set(v1::Size& size, Metres metres) {
  size.set_width(metres.width);
  size.set_height(metres.height);
  size.set_depth(metres.depth);
}

}  // namespace

Sketch::Sketch(double width, double depth) {
  request.mutable_place()->mutable_direction()->set_condition("new");
  if (width == 0) return;
  v1::Room& room = *request.mutable_room();
  room.set_width(width);
  room.set_depth(depth);
  room.set_height(2.6);
  v1::Opening& door = *room.add_doors();
  door.set_wall("south");
  door.set_offset(0.3);
  door.set_width(0.9);
}

v1::Object& Sketch::Add(const std::string& id, Metres size, const std::string& category) {
  v1::Object& object = *request.add_objects();
  object.set_id(id);
  object.set_category(category);
  Set(*object.mutable_size(), size);
  return object;
}

v1::Thing& Sketch::AddKind(const std::string& name, Metres size, int count,
                           const std::string& per) {
  v1::Thing& thing = *request.add_kinds()->mutable_thing();
  thing.set_name(name);
  thing.set_likelihood(1);
  Set(*thing.mutable_size(), size);
  v1::Amount& amount = *thing.add_amounts();
  amount.set_count(count);
  amount.set_per(per);
  return thing;
}

void Sketch::Say(const std::string& sentence) {
  const std::vector<std::string> words = absl::StrSplit(sentence, ' ');
  for (size_t i = 1; i + 1 < words.size(); ++i) {
    v1::Relation& relation = *request.add_relations();
    relation.set_subject(words.front());
    relation.set_label(words[i]);
    relation.set_object(words.back());
  }
}

v1::Layout Sketch::Place(int threads) const {
  const absl::StatusOr<v1::Layout> layout = Handler(threads).Place(request);
  EXPECT_THAT(layout, IsOk());
  if (!layout.ok()) return {};
  EXPECT_THAT(FaultsOf(*layout, /*walk=*/request.algorithm() != "paper"), testing::IsEmpty());
  return *layout;
}

void Pin(v1::Object& object, double x, double y, double z, double yaw) {
  v1::Position& position = *object.mutable_pinned()->mutable_position();
  position.set_x(x);
  position.set_y(y);
  position.set_z(z);
  object.mutable_pinned()->set_yaw(yaw);
}

v1::Placement Find(const v1::Layout& layout, const std::string& id) {
  for (const v1::Placement& placement : layout.placements()) {
    if (placement.id() == id) return placement;
  }
  ADD_FAILURE() << id << " was not placed";
  return {};
}

std::vector<v1::Placement> All(const v1::Layout& layout, const std::string& category) {
  std::vector<v1::Placement> found;
  for (const v1::Placement& placement : layout.placements()) {
    if (placement.category() == category) found.push_back(placement);
  }
  return found;
}

double Distance(const v1::Placement& a, const v1::Placement& b) {
  return std::hypot(a.position().x() - b.position().x(), a.position().z() - b.position().z());
}

v1::Position SeenBy(const v1::Placement& viewer, const v1::Placement& thing) {
  const double yaw = viewer.yaw() * std::numbers::pi / 180;
  const double x = thing.position().x() - viewer.position().x();
  const double z = thing.position().z() - viewer.position().z();
  v1::Position seen;
  seen.set_x(x * std::cos(yaw) - z * std::sin(yaw));
  seen.set_z(x * std::sin(yaw) + z * std::cos(yaw));
  return seen;
}

}  // namespace diorama::placer

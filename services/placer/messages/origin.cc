#include <algorithm>

#include "services/placer/messages/fields.h"
#include "services/placer/messages/messages.h"

namespace diorama::placer {
namespace {

// To the millimetre, so that what is moved there and back is as it was.
template <typename Message>
void Move(double x, double z, Message& message) {
  message.set_x(std::round((message.x() + x) * 1000) / 1000 + 0.0);
  message.set_z(std::round((message.z() + z) * 1000) / 1000 + 0.0);
}

void MoveRoom(double x, double z, v1::Room& room) {
  for (v1::Corner& corner : *room.mutable_outline()) Move(x, z, corner);
  for (v1::Feature& feature : *room.mutable_features()) Move(x, z, *feature.mutable_area());
  for (v1::Stairs& stairs : *room.mutable_stairs()) Move(x, z, *stairs.mutable_area());
  for (v1::Zone& zone : *room.mutable_keep_clear()) {
    for (v1::Corner& corner : *zone.mutable_outline()) Move(x, z, corner);
  }
}

}  // namespace

std::optional<Point> NegativeOrigin(const v1::Room& room) {
  if (room.outline().empty()) return std::nullopt;
  const v1::Room straight = Straightened(room);
  const absl::StatusOr<Outline> outline = CheckOutline("", StatedOutlineOf(straight.outline()));
  if (!outline.ok()) return std::nullopt;
  const Point origin{std::ranges::min(*outline, {}, &Point::x).x,
                     std::ranges::min(*outline, {}, &Point::z).z};
  if (origin.x >= 0 && origin.z >= 0) return std::nullopt;
  return origin;
}

v1::PlaceRequest SeenFrom(Point origin, v1::PlaceRequest request) {
  const double x = -ToMetres(origin.x);
  const double z = -ToMetres(origin.z);
  *request.mutable_room() = Straightened(request.room());
  MoveRoom(x, z, *request.mutable_room());
  for (v1::Object& object : *request.mutable_objects()) {
    if (object.has_pinned()) Move(x, z, *object.mutable_pinned()->mutable_position());
  }
  return request;
}

void MoveBack(Point origin, const v1::PlaceRequest& request, v1::Layout& layout) {
  const double x = ToMetres(origin.x);
  const double z = ToMetres(origin.z);
  MoveRoom(x, z, *layout.mutable_room());
  // The caller's objects come first, and in their order.
  auto object = request.objects().begin();
  for (v1::Placement& placement : *layout.mutable_placements()) {
    Move(x, z, *placement.mutable_position());
    while (object != request.objects().end() && object->id() != placement.id()) ++object;
    if (object != request.objects().end() && object->has_pinned()) {
      *placement.mutable_position() = object->pinned().position();
    }
  }
}

}  // namespace diorama::placer

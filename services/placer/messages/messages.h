// Between placer.proto and the placer's own terms.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "diorama/v1/space.pb.h"
#include "services/placer/problem/request.h"
#include "services/placer/search.h"

namespace diorama::placer {

// INVALID_ARGUMENT names the field at fault and the cure. The result's objects, kinds and relations
// have the indices of the request's.
absl::StatusOr<Request> ReadRequest(const v1::PlaceRequest& request);

// `problem` must have been settled from `request`.
v1::Layout WriteLayout(const v1::PlaceRequest& request, const Problem& problem,
                       const Solution& solution);

// `room` with each wall that was measured a little off x or z laid along it, on the centimetre
// nearest to its middle. Other walls, and the order of the corners, stay as they are.
v1::Room Straightened(v1::Room room);

// A room with negative corners is furnished in a frame that starts at the corner of its bounds, and
// its layout is then moved back to where `request` had it.
std::optional<Point> NegativeOrigin(const v1::Room& room);
v1::PlaceRequest SeenFrom(Point origin, v1::PlaceRequest request);
void MoveBack(Point origin, const v1::PlaceRequest& request, v1::Layout& layout);

}  // namespace diorama::placer

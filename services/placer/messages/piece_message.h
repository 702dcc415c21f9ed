#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/problem/problem.h"

namespace diorama::placer {

// `field` is where the message is in the request, for errors. An object without traits of its own
// takes those of `kind`, which may be null.
absl::StatusOr<Piece> ReadObject(const v1::Object& object, const v1::Kind* kind,
                                 const std::string& field);

// What instances of a kind are copies of: one for each of its models, or else a box.
absl::StatusOr<std::vector<Piece>> ReadModels(const v1::Kind& kind, const std::string& field);

}  // namespace diorama::placer

// Reads and checks the parts of a request.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "common/bounds.h"
#include "common/space/room_message.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/problem/problem.h"

namespace diorama::placer {

inline constexpr double kMaxMetres = 100;

// CheckRange for a field of `message`.
inline absl::Status CheckField(double value, double least, double most, const std::string& message,
                               const char* field, const char* unit = "metres") {
  // Thousands of fields are checked in a request, so only a wrong one has its name put together.
  if (value >= least && value <= most) return absl::OkStatus();
  return CheckRange(absl::StrCat(message, ".", field), value, least, most, unit);
}

// `field` is where the message is in the request, for errors. An object without traits of its own
// takes those of `kind`, which may be null.
absl::StatusOr<Piece> ReadObject(const v1::Object& object, const v1::Kind* kind,
                                 const std::string& field);

// What instances of a kind are copies of: one for each of its models, or else a box.
absl::StatusOr<std::vector<Piece>> ReadModels(const v1::Kind& kind, const std::string& field);

}  // namespace diorama::placer

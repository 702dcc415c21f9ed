#pragma once

#include <stop_token>

#include "services/placer/outdoors/things.h"

namespace diorama::placer::outdoors {

// Placer.LayOutLand. INVALID_ARGUMENT names the field at fault. What finds no room is no error: a
// thing is listed in the layout, and anything else that was asked for gets a note.
absl::StatusOr<v1::LandReply> LayOutLand(const v1::LandRequest& request, const Furnisher& furnish,
                                         int threads, const std::stop_token& stop);

}  // namespace diorama::placer::outdoors

#pragma once

#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "common/mesh/image.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Paints `pieces` in flat colour, in order, as seen from +Z. The picture is `size` metres, stands
// on the origin and has `pixels` along its longer side. What nothing covers is see-through.
// Takes the samples that it tests off `budget`, and stops painting when that is below zero.
Image PaintPicture(std::span<const Piece> pieces, glm::vec2 size, int pixels, int64_t& budget);

// White letters on a see-through ground, for a face of `size` metres.
absl::StatusOr<Image> Lettering(std::string_view text, std::string_view font, glm::vec2 size,
                                int lines);

}  // namespace diorama::assets

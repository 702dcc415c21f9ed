#pragma once

#include <string>

#include "diorama/v1/scene.pb.h"

namespace diorama::cli {

// The room and what stands in it, from above, as an <svg> for the gallery page, which styles it.
std::string FloorPlanSvg(const v1::Scene& scene);

// Text that stays text in an element or a quoted attribute.
std::string EscapeHtml(const std::string& text);

}  // namespace diorama::cli

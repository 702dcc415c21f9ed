// A map of the Tiled editor, as the plan of a building. See docs/buildings.md.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/space.pb.h"

namespace diorama::pipeline {

// The bytes of an object template, by the name that the map has for it.
using ReadTemplate = std::function<absl::StatusOr<std::string>(const std::string& name)>;

// `text` is a .tmj or a .tmx, in UTF-8. Errors are INVALID_ARGUMENT, and start with `source`.
absl::StatusOr<v1::Room> ReadTiledPlan(const std::string& text, const std::string& source,
                                       const ReadTemplate& read_template);

}  // namespace diorama::pipeline

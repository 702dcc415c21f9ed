#pragma once

#include <string>
#include <vector>

#include "services/assets/import/source_model.h"

namespace diorama::assets {

// Takes out what an exporter saved with a thing and is no part of it: collision hulls, coarser
// levels of detail, and the shadow or ground under it. They are known by the names that Unreal,
// Unity and Godot give them, or else by their shapes. Something is always left.
//
// `up` is 0, 1 or 2 for the file's x, y or z. Returns what went, for the user.
std::vector<std::string> DropHelperShapes(SourceModel& model, int up);

// Whether a file's or a node's name says that it is a collision hull or the like.
bool NamesHelperShape(const std::string& name);

// 2 for "Chair_LOD2", and -1 if the name gives none.
int LevelOfDetail(const std::string& name);

}  // namespace diorama::assets

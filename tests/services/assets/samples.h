// Small models and archives, made on the spot.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/mesh/mesh.h"
#include "diorama/v1/assets.pb.h"
#include "services/assets/geometry/box.h"

namespace diorama::assets {

Mesh MeshOfBoxes(const std::vector<Box>& boxes);

// Wavefront OBJ with uvs and no normals. It uses the material "paint" of `library`, if one is
// given.
std::string ObjOfBoxes(const std::vector<Box>& boxes, const std::string& library = "");

// An OBJ in the format that assimp calls `format`: its files by their extensions, the main one's
// being "".
std::map<std::string, std::string> Export(const std::string& obj, const std::string& format);

void WriteZip(const std::filesystem::path& path, const std::map<std::string, std::string>& files);

v1::Thing ThingOfSize(const std::string& name, glm::vec3 size);

}  // namespace diorama::assets

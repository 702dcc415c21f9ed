#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "glm/mat3x3.hpp"
#include "services/assets/import/file_source.h"
#include "services/assets/library/library.h"

namespace diorama::assets {

using Properties = absl::flat_hash_map<std::string, std::string>;

// Reads a file of java.util.Properties, which is ISO-8859-1 with \u escapes, into UTF-8.
Properties ParseProperties(std::string_view text);

// One piece in a Sweet Home 3D library.
struct CatalogEntry {
  std::string key;  // Its id, in lower case and without the creator: "bed1".
  v1::Credit credit;
  std::string file;          // The model, in the archive.
  glm::mat3 rotation{1.0F};  // Makes it upright, with its front at +Z.
  glm::vec3 size{0.0F};      // In metres, once it is rotated.
};

struct FurnitureCatalog {
  std::vector<CatalogEntry> entries;  // Doors and windows are left out.
  std::string hash;
};

// Reads the catalog of an .sh3f file. INVALID_ARGUMENT names an entry that has no model or size.
absl::StatusOr<FurnitureCatalog> ReadFurnitureCatalog(const FileSource& archive);

}  // namespace diorama::assets

#include "tests/services/assets/samples.h"

#include <zip.h>

#include "absl/strings/str_cat.h"
#include "assimp/Exporter.hpp"
#include "assimp/Importer.hpp"
#include "gtest/gtest.h"

namespace diorama::assets {

Mesh MeshOfBoxes(const std::vector<Box>& boxes) {
  MeshPart part;
  for (const Box& box : boxes) {
    const uint32_t first = part.positions.size();
    for (int corner = 0; corner < 8; ++corner) {
      part.positions.emplace_back((corner & 1 ? box.high : box.low).x,
                                  (corner & 2 ? box.high : box.low).y,
                                  (corner & 4 ? box.high : box.low).z);
    }
    for (const uint32_t corner : {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                  2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}) {
      part.indices.push_back(first + corner);
    }
  }
  return {{part}};
}

std::string ObjOfBoxes(const std::vector<Box>& boxes, const std::string& library) {
  const MeshPart part = MeshOfBoxes(boxes).parts[0];
  std::string text = library.empty() ? "" : absl::StrCat("mtllib ", library, "\nusemtl paint\n");
  for (const glm::vec3 point : part.positions) {
    absl::StrAppend(&text, "v ", point.x, " ", point.y, " ", point.z, "\nvt ", point.x, " ",
                    point.y, "\n");
  }
  for (size_t i = 0; i < part.indices.size(); ++i) {
    const uint32_t number = part.indices[i] + 1;
    absl::StrAppend(&text, i % 3 == 0 ? "f " : " ", number, "/", number, i % 3 == 2 ? "\n" : "");
  }
  return text;
}

std::map<std::string, std::string> Export(const std::string& obj, const std::string& format) {
  Assimp::Importer importer;
  Assimp::Exporter exporter;
  std::map<std::string, std::string> files;
  const aiScene* scene = importer.ReadFileFromMemory(obj.data(), obj.size(), 0, "obj");
  for (const aiExportDataBlob* blob = exporter.ExportToBlob(scene, format); blob != nullptr;
       blob = blob->next) {
    files[blob->name.C_Str()].assign(static_cast<const char*>(blob->data), blob->size);
  }
  return files;
}

void WriteZip(const std::filesystem::path& path, const std::map<std::string, std::string>& files) {
  std::filesystem::create_directories(path.parent_path());
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  ASSERT_NE(archive, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
    EXPECT_GE(zip_file_add(archive, name.c_str(), source, 0), 0);
  }
  EXPECT_EQ(zip_close(archive), 0);
}

v1::Thing ThingOfSize(const std::string& name, glm::vec3 size) {
  v1::Thing thing;
  thing.set_name(name);
  thing.mutable_size()->set_width(size.x);
  thing.mutable_size()->set_height(size.y);
  thing.mutable_size()->set_depth(size.z);
  return thing;
}

}  // namespace diorama::assets

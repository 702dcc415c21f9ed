// Recipes, furniture catalogs, manifests of models, corrections, compiled meshes and glTF. Other
// formats of models are read by assimp, in a process of its own.
#include <zip.h>

#include "common/mesh/colour.h"
#include "common/mesh/glb.h"
#include "common/mesh/gltf_chunks.h"
#include "common/utf8.h"
#include "services/assets/added/model_finder.h"
#include "services/assets/import/source_model.h"
#include "services/assets/library/curation.h"
#include "services/assets/library/furniture_catalog.h"
#include "services/assets/library/library.h"
#include "services/assets/model_source.h"
#include "services/assets/recipes/recipe_book.h"
#include "tests/fuzz/target.h"

namespace diorama::fuzz {
namespace {

using assets::RecipeBook;

bool RunRecipe(const std::string& bytes) {
  const auto book = RecipeBook::Parse({{"a.recipe", DecodeText(bytes)}});
  if (!Accepted(book.status(), "a.recipe") || (*book)->listings().empty()) return false;
  const size_t last = (*book)->listings().size() - 1;
  (*book)->Fingerprint(last);
  const absl::StatusOr<Mesh> mesh = (*book)->Build(last, {(*book)->listings()[last].size, 1});
  if (!Accepted(mesh.status())) return false;
  Require(ReadGlb(WriteGlb(*mesh)).ok());
  return true;
}

bool RunModelSource(const std::string& bytes) {
  const std::optional<assets::ModelSource> source = assets::ParseSource(bytes);
  if (!source) return false;
  const auto text_of = [](const assets::ModelSource& read) {
    return assets::FinishedSource(assets::SourceText(read.id, read.rendition), read.finish);
  };
  const std::optional<assets::ModelSource> again = assets::ParseSource(text_of(*source));
  Require(again && text_of(*again) == text_of(*source));
  return true;
}

std::vector<std::string> MakeMeshes() {
  const auto book = RecipeBook::Parse(
      {{"a.recipe", "format: 1\nmaterial m #808080\nrecipe tile | size 1 1 1\n  box m\n"}});
  return {WriteGlb(book.value()->Build(0, {glm::vec3(1)}).value())};
}

bool RunMesh(const std::string& bytes) {
  const absl::StatusOr<Mesh> mesh = ReadGlb(bytes);
  if (!mesh.ok()) return false;
  for (const auto& part : mesh->parts) {
    for (const uint32_t index : part.indices) Require(index < part.positions.size());
  }
  return true;
}

bool RunGltf(const std::string& bytes) {
  const auto read = [&](const std::string&) -> absl::StatusOr<std::string> { return bytes; };
  assets::ModelFiles files = assets::ModelFiles::Open({read}, "a.gltf").value();
  const absl::StatusOr<assets::SourceModel> model = assets::ReadGltf(files);
  if (!model.ok()) return false;
  for (const assets::SourcePart& part : model->parts) {
    Require(part.material < model->materials.size());
    for (const uint32_t index : part.mesh.indices) Require(index < part.mesh.positions.size());
  }
  try {
    Require(SplitGlb(model->write_full(*model, {}, {}).glb).has_value());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it may refuse, and no more.
  }
  return true;
}

bool RunFurniture(const std::string& bytes) {
  for (const auto& [key, value] : assets::ParseProperties(bytes)) Require(IsUtf8(value), value);
  const std::filesystem::path path = AsFile("library.sh3f", "");
  zip_t* archive = zip_open(path.c_str(), ZIP_TRUNCATE, nullptr);
  zip_file_add(archive, "PluginFurnitureCatalog.properties",
               zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  zip_set_file_compression(archive, 0, ZIP_CM_STORE, 0);
  Require(zip_close(archive) == 0);
  const auto catalog = assets::ReadFurnitureCatalog(assets::OpenZip(path).value());
  if (!Accepted(catalog.status(), ".properties")) return false;
  for (const assets::CatalogEntry& entry : catalog->entries) Require(!entry.file.empty());
  return !catalog->entries.empty();
}

bool RunModelManifest(const std::string& bytes) {
  Require(IsUtf8(assets::NameFromPath(DecodeText(bytes))));
  bool accepted = true;
  for (const auto& found : assets::FindModels(AsFile("art/models.csv", bytes), {})) {
    Require(IsUtf8(found.key), found.key);
    accepted &= Accepted(found.problem);
  }
  return accepted;
}

bool RunCuration(const std::string& bytes) {
  ParseSrgb(bytes);
  assets::ParseSize(bytes);
  const std::vector<std::string> pieces = Pieces(bytes, 4);
  AsFile("curation/styles.tsv", pieces[3]);
  AsFile("curation/aliases.tsv", pieces[0]);
  AsFile("curation/corrections.tsv", pieces[1]);
  const std::filesystem::path folder = AsFile("curation/periods.tsv", pieces[2]).parent_path();
  return Accepted(assets::ReadCuration(folder).status(), ".tsv");
}

}  // namespace

Targets AssetTargets() {
  return {{"recipe", RunRecipe},
          {"mesh", RunMesh, MakeMeshes},
          {"gltf", RunGltf, MakeMeshes},
          {"furniture", RunFurniture},
          {"model_manifest", RunModelManifest},
          {"model_source", RunModelSource},
          {"curation", RunCuration}};
}

}  // namespace diorama::fuzz

#include "services/assets/library/furniture_library.h"

#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/words.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/simplify.h"
#include "services/assets/import/file_source.h"
#include "services/assets/import/painting.h"
#include "services/assets/library/furniture_catalog.h"

namespace diorama::assets {
namespace {

class FurnitureLibrary final : public Library {
 public:
  FurnitureLibrary(std::filesystem::path file, FurnitureCatalog catalog, const Curation& curation)
      : file_(std::move(file)), entries_(std::move(catalog.entries)) {
    // Hashing 130 MB of models would take too long; a changed one changes the file's size.
    std::error_code ignored;
    edition_ = absl::StrCat(catalog.hash, " ", std::filesystem::file_size(file_, ignored));
    const std::string name = FurnitureLibraryName(file_);
    const auto first_alias = curation.aliases.lower_bound(name + "/");
    const bool is_curated =
        first_alias != curation.aliases.end() && first_alias->first.starts_with(name + "/");
    listings_.reserve(entries_.size());
    corrections_.reserve(entries_.size());
    for (CatalogEntry& entry : entries_) {
      Listing listing{.id = absl::StrCat(name, "/", entry.key), .credit = std::move(entry.credit)};
      const auto found = curation.corrections.find(listing.id);
      const Correction& correction = corrections_.emplace_back(
          found == curation.corrections.end() ? Correction() : found->second);
      listing.size = CorrectedSize(correction, entry.size);
      if (const auto alias = curation.aliases.find(listing.id); alias != curation.aliases.end()) {
        listing.names = alias->second.names;
        listing.styles = alias->second.styles;
      } else {
        listing.names = {NormalizeName(listing.credit.title())};
        listing.reserve = is_curated;
      }
      if (correction.banned) listing.names.clear();
      listings_.push_back(std::move(listing));
    }
  }

  std::string Fingerprint(size_t index) const override {
    return absl::StrCat(edition_, "\n", corrections_[index].text);
  }

  absl::StatusOr<Mesh> Build(size_t index, const Rendition& rendition) const override {
    const CatalogEntry& entry = entries_[index];
    const Correction& correction = corrections_[index];
    ASSIGN_OR_RETURN(const FileSource archive, OpenZip(file_));
    // With no list: a catalog's model takes no other's files.
    ASSIGN_OR_RETURN(ModelFiles files, ModelFiles::Open({archive.read}, entry.file));
    ASSIGN_OR_RETURN(SourceModel source, ReadSourceModel(files));
    const glm::mat3 axes = source.axes.value_or(glm::mat3(1));
    Mesh mesh = PaintCurated(std::move(source), files, TextureBudget(rendition.size));
    Transform(entry.rotation * axes, mesh);
    FitToSize(entry.size, mesh);
    RETURN_IF_ERROR(ApplyRetouches(correction.retouches, mesh));
    Transform(TurnAbout(1, rendition.turned ? 90 : 0) * correction.turn, mesh);
    return FinishMesh(
        std::move(mesh), rendition.size,
        correction.triangles > 0 ? correction.triangles : TriangleBudget(rendition.size));
  }

 private:
  std::filesystem::path file_;
  // In step with the listings.
  std::vector<CatalogEntry> entries_;
  std::vector<Correction> corrections_;
};

}  // namespace

std::vector<std::filesystem::path> FurnitureFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files = FilesBelow(folder);
  std::erase_if(files, [](const auto& file) { return file.extension() != ".sh3f"; });
  return files;
}

std::string FurnitureLibraryName(const std::filesystem::path& file) {
  return absl::AsciiStrToLower(file.stem().string());
}

absl::StatusOr<std::unique_ptr<Library>> OpenFurnitureLibrary(const std::filesystem::path& file,
                                                              const Curation& curation) {
  ASSIGN_OR_RETURN(const FileSource archive, OpenZip(file));
  absl::StatusOr<FurnitureCatalog> catalog = ReadFurnitureCatalog(archive);
  if (!catalog.ok()) return Invalid(file.string(), ": ", catalog.status().message());
  return std::make_unique<FurnitureLibrary>(file, *std::move(catalog), curation);
}

}  // namespace diorama::assets

#include "services/assets/added/stored_library.h"

#include <utility>

#include "common/mesh/glb.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "services/assets/font.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/simplify.h"
#include "services/assets/messages.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {
namespace {

class StoredLibrary final : public Library {
 public:
  StoredLibrary(v1::AddedModels stored, const Environment& environment)
      : stored_(std::move(stored)),
        edition_(stored_.models().empty() ? "" : ContentHash(stored_.SerializeAsString())),
        blobs_(environment.blobs),
        font_(environment.folders.font) {
    for (const v1::StoredModel& model : stored_.models()) {
      listings_.push_back({.id = model.id(),
                           .names = {model.names().begin(), model.names().end()},
                           .styles = {model.styles().begin(), model.styles().end()},
                           .size = FromMessage(model.size()),
                           .credit = FromMessage(model.credit()),
                           .prefab = model.prefab(),
                           .box_only = model.hash().empty(),
                           .is_users_own = !model.originals().empty()});
    }
  }

  const std::vector<Listing>& listings() const override { return listings_; }
  const std::string& edition() const override { return edition_; }

  std::string Fingerprint(size_t index) const override {
    return stored_.models(index).SerializeAsString();
  }

  absl::StatusOr<Mesh> Build(size_t index, const Rendition& rendition) const override {
    const v1::StoredModel& model = stored_.models(index);
    ASSIGN_OR_RETURN(Mesh mesh, model.hash().empty() ? BuildBox(model, rendition.size)
                                                     : BuildFromBlob(model.hash(), rendition));
    // A layout names models by hash, so two prefabs that look alike must still differ.
    if (!model.prefab().empty()) mesh.parts.front().material.name = model.prefab();
    return mesh;
  }

 private:
  absl::StatusOr<Mesh> BuildBox(const v1::StoredModel& model, glm::vec3 size) const {
    ASSIGN_OR_RETURN(const std::string font, ReadFont(font_));
    return MakePlaceholder(model.credit().title(), size, font);
  }

  absl::StatusOr<Mesh> BuildFromBlob(const std::string& hash, const Rendition& rendition) const {
    const absl::StatusOr<std::string> glb = blobs_->Get(hash);
    if (absl::IsNotFound(glb.status())) return absl::DataLossError("it is lost; add it again");
    RETURN_IF_ERROR(glb.status());
    ASSIGN_OR_RETURN(Mesh mesh, ReadGlb(*glb));
    Transform(TurnAbout(1, rendition.turned ? 90 : 0), mesh);
    RETURN_IF_ERROR(FinishMesh(rendition.size, TriangleBudget(rendition.size), mesh));
    return mesh;
  }

  v1::AddedModels stored_;
  std::string edition_;
  std::shared_ptr<BlobStore> blobs_;
  std::filesystem::path font_;
  std::vector<Listing> listings_;
};

}  // namespace

std::unique_ptr<Library> MakeStoredLibrary(v1::AddedModels models, const Environment& environment) {
  return std::make_unique<StoredLibrary>(std::move(models), environment);
}

}  // namespace diorama::assets

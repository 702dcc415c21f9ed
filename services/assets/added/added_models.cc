#include "services/assets/added/added_models.h"

#include <utility>

#include "common/mesh/glb.h"
#include "common/status.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/simplify.h"
#include "services/assets/library/library.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {
namespace {

constexpr int kFormat = 1;
constexpr int kMaxAttempts = 20;

class StoredLibrary final : public Library {
 public:
  StoredLibrary(v1::AddedModels stored, const Environment& environment)
      : stored_(std::move(stored)), blobs_(environment.blobs), font_(environment.folders.font) {
    for (const v1::StoredModel& model : stored_.models()) {
      listings_.push_back({.id = model.id(),
                           .names = {model.names().begin(), model.names().end()},
                           .styles = {model.styles().begin(), model.styles().end()},
                           .size = FromMessage(model.size()),
                           .credit = model.credit(),
                           .prefab = model.prefab(),
                           .box_only = model.hash().empty(),
                           .is_users_own = !model.originals().empty(),
                           .kinds = {model.words().begin(), model.words().end()},
                           .pack = model.pack(),
                           .role = model.role(),
                           .hole = model.hole(),
                           .full = model.full()});
    }
  }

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
    return FinishMesh(std::move(mesh), rendition.size, TriangleBudget(rendition.size));
  }

  v1::AddedModels stored_;
  std::shared_ptr<BlobStore> blobs_;
  std::filesystem::path font_;
};

}  // namespace

absl::StatusOr<v1::AddedModels> ReadAddedModels(const Edition& edition, BlobStore& blobs) {
  v1::AddedModels added;
  if (edition.text.empty()) return added;
  const absl::StatusOr<std::string> bytes = blobs.Get(edition.text);
  if (absl::IsNotFound(bytes.status())) {
    return absl::DataLossError(
        "the list of added models is lost; add them again to start a new one");
  }
  RETURN_IF_ERROR(bytes.status());
  if (added.ParseFromString(*bytes) && added.format() == kFormat) return added;
  return absl::FailedPreconditionError(
      "the list of added models is in another format; use the Diorama that wrote it");
}

absl::Status EditAddedModels(const Environment& environment,
                             const std::function<absl::Status(ModelsById&)>& edit) {
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const Edition old, ReadEdition(*environment.store, kAddedModelsKey));
    absl::StatusOr<v1::AddedModels> before = ReadAddedModels(old, *environment.blobs);
    if (absl::IsDataLoss(before.status())) before.emplace();
    RETURN_IF_ERROR(before.status());
    ModelsById models;
    for (const v1::StoredModel& model : before->models()) models[model.id()] = model;
    RETURN_IF_ERROR(edit(models));
    if (models.size() > kMaxAddedModels) {
      return Invalid("that would be over the limit of ", kMaxAddedModels, " added models");
    }
    v1::AddedModels after;
    after.set_format(kFormat);
    for (auto& [id, model] : models) *after.add_models() = std::move(model);
    // With none left, the version is again that of the installed models.
    std::string hash;
    if (!models.empty()) {
      ASSIGN_OR_RETURN(hash, environment.blobs->Keep(after.SerializeAsString()));
    }
    ASSIGN_OR_RETURN(const bool done,
                     CommitEdition(*environment.store, kAddedModelsKey, old, hash));
    if (done) return absl::OkStatus();
  }
  return absl::AbortedError("others keep changing the added models; try again");
}

std::unique_ptr<Library> MakeStoredLibrary(v1::AddedModels models, const Environment& environment) {
  return std::make_unique<StoredLibrary>(std::move(models), environment);
}

}  // namespace diorama::assets

#include "services/assets/added/added_models.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"

namespace diorama::assets {
namespace {

constexpr int kFormat = 1;
constexpr int kMaxAttempts = 20;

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
      return absl::InvalidArgumentError(
          absl::StrCat("that would be over the limit of ", kMaxAddedModels, " added models"));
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

}  // namespace diorama::assets

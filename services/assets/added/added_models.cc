#include "services/assets/added/added_models.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"

namespace diorama::assets {
namespace {

constexpr int kFormat = 1;
constexpr int kMaxAttempts = 20;

absl::StatusOr<v1::AddedModels> Load(const std::optional<std::string>& hash, BlobStore& blobs) {
  v1::AddedModels added;
  if (!hash) return added;
  const absl::StatusOr<std::string> bytes = blobs.Get(*hash);
  if (absl::IsNotFound(bytes.status())) {
    return absl::DataLossError(
        "the list of added models is lost; add them again to start a new one");
  }
  RETURN_IF_ERROR(bytes.status());
  if (added.ParseFromString(*bytes) && added.format() == kFormat) return added;
  return absl::FailedPreconditionError(
      "the list of added models is in another format; use the Diorama that wrote it");
}

}  // namespace

absl::StatusOr<v1::AddedModels> ReadAddedModels(const Environment& environment) {
  ASSIGN_OR_RETURN(const auto hash, environment.store->Get(kAddedModelsKey));
  return Load(hash, *environment.blobs);
}

absl::Status EditAddedModels(const Environment& environment,
                             const std::function<absl::Status(ModelsById&)>& edit) {
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const auto old_hash, environment.store->Get(kAddedModelsKey));
    absl::StatusOr<v1::AddedModels> before = Load(old_hash, *environment.blobs);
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
    ASSIGN_OR_RETURN(const std::string hash, environment.blobs->Keep(after.SerializeAsString()));
    ASSIGN_OR_RETURN(const bool done,
                     environment.store->Commit(
                         Change().Expect(kAddedModelsKey, old_hash).Put(kAddedModelsKey, hash)));
    if (done) return absl::OkStatus();
  }
  return absl::AbortedError("others keep changing the added models; try again");
}

}  // namespace diorama::assets

#include "services/assets/model_cache.h"

#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb.h"
#include "common/parallel.h"
#include "common/status_macros.h"
#include "services/assets/converter_version.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/surfaces.h"

namespace diorama::assets {
namespace {

std::string KeyOf(const ModelJob& job) {
  return absl::StrCat(kConverterVersion, "\n", job.model.source(), "\n",
                      job.model.size().SerializeAsString(), "\n", job.fingerprint);
}

void AddSurface(const Surface& surface, v1::Model& model) {
  // To a tenth of a millimetre, which keeps JSON short.
  const auto rounded = [](float metres) { return std::round(metres * 1e4) / 1e4 + 0.0; };
  v1::Surface& added = *model.add_surfaces();
  added.set_height(rounded(surface.height));
  added.set_x(rounded(surface.x));
  added.set_z(rounded(surface.z));
  added.set_width(rounded(surface.width));
  added.set_depth(rounded(surface.depth));
  added.set_headroom(rounded(surface.headroom));
}

}  // namespace

ModelCache::ModelCache(const Environment& environment)
    : index_(environment.folders.home / "cache/models-1"),
      blobs_(environment.blobs),
      threads_(environment.threads) {}

absl::StatusOr<std::vector<v1::Model>> ModelCache::Obtain(const std::vector<ModelJob>& jobs,
                                                          Check check) const {
  std::vector<std::string> keys;
  std::map<std::string, absl::StatusOr<v1::Model>> results;
  std::vector<size_t> unbuilt;
  for (const ModelJob& job : jobs) {
    const auto [result, is_new] = results.try_emplace(keys.emplace_back(KeyOf(job)));
    if (!is_new) continue;
    result->second = Recall(result->first, check);
    if (absl::IsNotFound(result->second.status())) unbuilt.push_back(keys.size() - 1);
  }
  ParallelFor(static_cast<int>(unbuilt.size()), threads_, [&](int index, int /*worker*/) {
    const size_t job = unbuilt[index];
    results.at(keys[job]) = Build(keys[job], jobs[job]);
  });
  std::vector<v1::Model> models;
  for (size_t job = 0; job < jobs.size(); ++job) {
    const absl::StatusOr<v1::Model>& found = results.at(keys[job]);
    RETURN_IF_ERROR(found.status());
    models.emplace_back(jobs[job].model).MergeFrom(*found);
  }
  return models;
}

absl::StatusOr<v1::Model> ModelCache::Recall(const std::string& key, Check check) const {
  const std::optional<CacheFolder::Entry> entry = index_.Read(key);
  v1::Model found;
  if (!entry || !found.ParseFromString(entry->bytes) || !blobs_->Contains(found.hash())) {
    return absl::NotFoundError("");
  }
  if (check == Check::kBlobIsSound) RETURN_IF_ERROR(blobs_->Get(found.hash()).status());
  return found;
}

absl::StatusOr<v1::Model> ModelCache::Build(const std::string& key, const ModelJob& job) const {
  ASSIGN_OR_RETURN(const Mesh mesh, job.build());
  v1::Model found;
  ASSIGN_OR_RETURN(*found.mutable_hash(), blobs_->Put(WriteGlb(mesh)));
  found.set_triangles(CountTriangles(mesh));
  for (const Surface& surface : FindSurfaces(mesh)) AddSurface(surface, found);
  index_.Write(key, found.SerializeAsString());
  return found;
}

}  // namespace diorama::assets

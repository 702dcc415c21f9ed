#include "services/assets/model_cache.h"

#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb.h"
#include "common/parallel.h"
#include "common/status.h"
#include "services/assets/cache_folder.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/surfaces.h"
#include "services/assets/library/library.h"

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

// NOT_FOUND if it must be built.
absl::StatusOr<v1::Model> Recall(const CacheFolder& index, BlobStore& blobs, const std::string& key,
                                 BlobCheck check) {
  const std::optional<CacheFolder::Entry> entry = index.Read(key);
  v1::Model found;
  if (!entry || !found.ParseFromString(entry->bytes) || !blobs.Contains(found.hash())) {
    return absl::NotFoundError("");
  }
  if (check == BlobCheck::kIsSound) RETURN_IF_ERROR(blobs.Get(found.hash()).status());
  return found;
}

absl::StatusOr<v1::Model> Build(const CacheFolder& index, BlobStore& blobs, const std::string& key,
                                const ModelJob& job) {
  ASSIGN_OR_RETURN(const Mesh mesh, job.build());
  v1::Model found;
  ASSIGN_OR_RETURN(*found.mutable_hash(), blobs.Put(WriteGlb(mesh)));
  found.set_triangles(CountTriangles(mesh));
  for (const Surface& surface : FindSurfaces(mesh)) AddSurface(surface, found);
  index.Write(key, found.SerializeAsString());
  return found;
}

}  // namespace

absl::StatusOr<Models> ObtainModels(const Environment& environment,
                                    const std::vector<ModelJob>& jobs, BlobCheck check) {
  const CacheFolder index(environment.folders.home / "cache/models-1");
  std::vector<std::string> keys;
  std::map<std::string, absl::StatusOr<v1::Model>> results;
  std::vector<size_t> unbuilt;
  for (const ModelJob& job : jobs) {
    const auto [result, is_new] = results.try_emplace(keys.emplace_back(KeyOf(job)));
    if (!is_new) continue;
    result->second = Recall(index, *environment.blobs, result->first, check);
    if (absl::IsNotFound(result->second.status())) unbuilt.push_back(keys.size() - 1);
  }
  ParallelFor(static_cast<int>(unbuilt.size()), environment.threads, [&](int i, int /*worker*/) {
    const size_t job = unbuilt[i];
    results.at(keys[job]) = Build(index, *environment.blobs, keys[job], jobs[job]);
  });
  Models models;
  for (size_t job = 0; job < jobs.size(); ++job) {
    const absl::StatusOr<v1::Model>& found = results.at(keys[job]);
    RETURN_IF_ERROR(found.status());
    (*models.Add() = jobs[job].model).MergeFrom(*found);
  }
  return models;
}

}  // namespace diorama::assets

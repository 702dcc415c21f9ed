#include "services/assets/model_cache.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb.h"
#include "common/parallel.h"
#include "common/status.h"
#include "services/assets/cache_folder.h"
#include "services/assets/finish/repaint.h"
#include "services/assets/geometry/box.h"
#include "services/assets/geometry/free_space.h"
#include "services/assets/geometry/surfaces.h"
#include "services/assets/library/library.h"
#include "services/assets/model_source.h"

namespace diorama::assets {
namespace {

// Raise it with any change to how models are repainted. No mesh is built again for that.
constexpr int kFinishVersion = 1;
// The same for what is measured on them.
constexpr int kMeasureVersion = 1;

std::string KeyOf(const ModelJob& job) {
  return absl::StrCat(kConverterVersion, ".", kMeasureVersion, "\n", job.model.source(), "\n",
                      job.model.size().SerializeAsString(), "\n", job.fingerprint);
}

// To a tenth of a millimetre, which keeps JSON short.
double Rounded(float metres) { return std::round(metres * 1e4) / 1e4 + 0.0; }

void WriteSurface(const Surface& surface, v1::Surface& added) {
  added.set_height(Rounded(surface.height));
  added.set_x(Rounded(surface.x));
  added.set_z(Rounded(surface.z));
  added.set_width(Rounded(surface.width));
  added.set_depth(Rounded(surface.depth));
  added.set_headroom(Rounded(surface.headroom));
}

void AddSurface(const Surface& surface, v1::Model& model) {
  WriteSurface(surface, *model.add_surfaces());
}

void AddJoint(const MeshJoint& from, v1::Mechanism& mechanism) {
  v1::Joint& joint = *mechanism.add_joints();
  joint.set_kind(from.slides ? v1::Joint::SLIDE : v1::Joint::HINGE);
  for (const auto& [at, written] :
       {std::pair(from.pivot, joint.mutable_pivot()), {from.axis, joint.mutable_axis()}}) {
    written->set_x(Rounded(at.x));
    written->set_y(Rounded(at.y));
    written->set_z(Rounded(at.z));
  }
  joint.set_travel(Rounded(from.travel));
  const glm::vec3 size = from.inside_high - from.inside_low;
  Surface floor;
  floor.height = from.inside_low.y;
  floor.x = from.inside_low.x + size.x / 2;
  floor.z = from.inside_low.z + size.z / 2;
  floor.width = size.x;
  floor.depth = size.z;
  floor.headroom = size.y;
  WriteSurface(floor, *mechanism.add_insides());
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

// Its name is the roles that its materials have.
absl::StatusOr<v1::Model> Build(BlobStore& blobs, const ModelJob& job) {
  ASSIGN_OR_RETURN(const Mesh mesh, job.build());
  v1::Model found;
  ASSIGN_OR_RETURN(*found.mutable_hash(), blobs.Put(WriteGlb(mesh)));
  found.set_name(RolesIn(mesh));
  found.set_triangles(CountTriangles(mesh));
  constexpr float kSameLevel = 0.03F;  // Metres.
  const std::optional<Surface> floor = FindInnerFloor(mesh, job.holds);
  if (floor) AddSurface(*floor, found);
  const std::vector<Surface> surfaces = FindSurfaces(mesh);
  for (const Surface& surface : surfaces) {
    if (!floor || std::abs(surface.height - floor->height) > kSameLevel) AddSurface(surface, found);
  }
  for (const Surface& free : FindFreeSpace(mesh, surfaces)) AddSurface(free, found);
  for (const MeshJoint& joint : mesh.joints) AddJoint(joint, *found.mutable_mechanism());
  return found;
}

// It has only a hash.
absl::StatusOr<v1::Model> Refinish(BlobStore& blobs, const ModelJob& job, const v1::Model& plain,
                                   const Finish& finish) {
  absl::StatusOr<std::string> bytes = blobs.Get(plain.hash());
  if (absl::IsNotFound(bytes.status())) {
    ASSIGN_OR_RETURN(const Mesh built, job.build());
    bytes = WriteGlb(built);
  }
  RETURN_IF_ERROR(bytes.status());
  ASSIGN_OR_RETURN(Mesh mesh, ReadGlb(*bytes));
  Repaint(finish, mesh);
  v1::Model found;
  ASSIGN_OR_RETURN(*found.mutable_hash(), blobs.Put(WriteGlb(mesh)));
  return found;
}

// What the index has under each key, or else what `make` gives for its number. An empty key gives
// an empty model.
absl::StatusOr<std::vector<v1::Model>> RecallOrMake(
    const Environment& environment, const std::vector<std::string>& keys, BlobCheck check,
    const std::function<absl::StatusOr<v1::Model>(size_t)>& make) {
  const CacheFolder index(environment.folders.InHome("cache/models-1"));
  std::map<std::string, absl::StatusOr<v1::Model>> results = {{"", v1::Model()}};
  std::vector<size_t> missing;
  for (size_t i = 0; i < keys.size(); ++i) {
    const auto [result, is_new] = results.try_emplace(keys[i]);
    if (!is_new) continue;
    result->second = Recall(index, *environment.blobs, keys[i], check);
    if (absl::IsNotFound(result->second.status())) missing.push_back(i);
  }
  ParallelFor(static_cast<int>(missing.size()), environment.threads, [&](int i, int /*worker*/) {
    const std::string& key = keys[missing[i]];
    const absl::StatusOr<v1::Model>& made = results.at(key) = make(missing[i]);
    if (made.ok()) index.Write(key, made->SerializeAsString());
  });
  std::vector<v1::Model> models;
  for (const std::string& key : keys) {
    ASSIGN_OR_RETURN(models.emplace_back(), results.at(key));
  }
  return models;
}

}  // namespace

absl::StatusOr<Models> ObtainModels(const Environment& environment,
                                    const std::vector<ModelJob>& jobs, BlobCheck check) {
  BlobStore& blobs = *environment.blobs;
  std::vector<std::string> keys(jobs.size());
  std::ranges::transform(jobs, keys.begin(), KeyOf);
  const auto build = [&](size_t i) { return Build(blobs, jobs[i]); };
  ASSIGN_OR_RETURN(const std::vector<v1::Model> plain,
                   RecallOrMake(environment, keys, check, build));

  std::vector<Finish> finishes;
  for (size_t i = 0; i < jobs.size(); ++i) {
    KeepRoles(plain[i].name(), finishes.emplace_back(jobs[i].finish));
    const std::string text = FinishText(finishes[i]);
    keys[i] =
        text.empty() ? "" : absl::StrCat("finish ", kFinishVersion, "\n", plain[i].hash(), text);
  }
  const auto refinish = [&](size_t i) { return Refinish(blobs, jobs[i], plain[i], finishes[i]); };
  ASSIGN_OR_RETURN(const std::vector<v1::Model> finished,
                   RecallOrMake(environment, keys, check, refinish));

  Models models;
  for (size_t i = 0; i < jobs.size(); ++i) {
    v1::Model& model = *models.Add() = jobs[i].model;
    model.MergeFrom(plain[i]);
    model.MergeFrom(finished[i]);
    model.set_name(jobs[i].model.name());
    // The artist's own has no such paint.
    if (!keys[i].empty()) model.clear_full();
    model.set_source(FinishedSource(model.source(), finishes[i]));
  }
  return models;
}

}  // namespace diorama::assets

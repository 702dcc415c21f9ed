#include "services/assets/model_cache.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/mesh/glb.h"
#include "common/parallel.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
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
constexpr int kMeasureVersion = 2;
// What is known of about 30,000 models and finishes.
constexpr size_t kRecentBytes = size_t{24} << 20;

std::string KeyOf(const ModelJob& job) {
  return absl::StrCat(kConverterVersion, ".", kMeasureVersion, "\n", job.model.source(), "\n",
                      job.model.size().SerializeAsString(), "\n", job.fingerprint);
}

// About what it takes in memory.
size_t BytesOf(const v1::Model& model) { return sizeof model + 2 * model.ByteSizeLong(); }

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

// All that surfaces are found from.
std::string ShapeKey(const Mesh& mesh, float holds) {
  std::string shape = absl::StrCat(holds);
  const auto add = [&]<typename T>(const std::vector<T>& values) {
    absl::StrAppend(&shape, " ", values.size(), " ");
    shape.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  };
  for (const MeshPart& part : mesh.parts) {
    absl::StrAppend(&shape, " ", part.material.colour.a);
    add(part.positions);
    add(part.indices);
  }
  return "shape " + ContentHash(shape);
}

// It has only surfaces.
v1::Model MeasureSurfaces(const Mesh& mesh, float holds) {
  v1::Model found;
  constexpr float kSameLevel = 0.03F;  // Metres.
  const std::optional<Surface> floor = FindInnerFloor(mesh, holds);
  if (floor) AddSurface(*floor, found);
  if (!MayHaveSurfaces(mesh)) return found;
  const SpanGrid grid(mesh);
  const std::vector<Surface> surfaces = FindSurfaces(grid);
  for (const Surface& one : surfaces) {
    if (!floor || std::abs(one.height - floor->height) > kSameLevel) AddSurface(one, found);
  }
  for (const Surface& free : FindFreeSpace(grid, surfaces)) AddSurface(free, found);
  return found;
}

// All but its hash. Its name is the roles that its materials have. Many variants differ only in
// their paint, so the surfaces of each shape are kept in `recent`.
v1::Model Measure(const Mesh& mesh, float holds, RecentCache<v1::Model>& recent) {
  const std::string key = MayHaveSurfaces(mesh) ? ShapeKey(mesh, holds) : "";
  const std::shared_ptr<const v1::Model> known = recent.Find(key);
  v1::Model found = known != nullptr ? *known : MeasureSurfaces(mesh, holds);
  if (known == nullptr && !key.empty()) {
    recent.Keep(key, std::make_shared<const v1::Model>(found), BytesOf(found));
  }
  found.set_name(RolesIn(mesh));
  found.set_triangles(CountTriangles(mesh));
  for (const MeshJoint& joint : mesh.joints) AddJoint(joint, *found.mutable_mechanism());
  return found;
}

// `plain` is a GLB, so that the result is the same whether that was just built or was kept.
absl::StatusOr<std::string> Refinish(const std::string& plain, const Finish& finish) {
  ASSIGN_OR_RETURN(Mesh mesh, ReadGlb(plain));
  Repaint(finish, mesh);
  return WriteGlb(mesh);
}

}  // namespace

struct ModelCache::Order {
  // Once `plain` is known, it leaves of the finish only what changes this model.
  std::string FinishKey() {
    KeepRoles(plain->name(), job.finish);
    const std::string text = FinishText(job.finish);
    return text.empty() ? text : absl::StrCat("finish ", kFinishVersion, "\n", plain->hash(), text);
  }

  ModelJob& job;
  std::string key;
  Found plain;
  Found finished;  // Only its hash counts. It is `plain` if the finish changes nothing.
};

ModelCache::ModelCache(const Environment& environment)
    : blobs_(environment.blobs),
      threads_(environment.threads),
      files_(environment.folders.InHome("cache/models-2")),
      recent_(kRecentBytes) {}

auto ModelCache::Recall(const std::string& key) -> Found {
  if (Found found = recent_.Find(key)) return found;
  const std::optional<std::string> entry = files_.Read(key);
  auto found = std::make_shared<v1::Model>();
  if (!entry || !found->ParseFromString(*entry)) return nullptr;
  return recent_.Keep(key, found, BytesOf(*found));
}

auto ModelCache::RecallWithBlob(const std::string& key, BlobCheck check) -> absl::StatusOr<Found> {
  Found found = Recall(key);
  if (found == nullptr || !blobs_->Contains(found->hash())) return nullptr;
  if (check == BlobCheck::kExists) return found;
  const absl::Status sound = blobs_->Get(found->hash()).status();
  if (absl::IsNotFound(sound)) return nullptr;
  RETURN_IF_ERROR(sound);
  return found;
}

auto ModelCache::Remember(const std::string& key, v1::Model model) -> Found {
  files_.Write(key, model.SerializeAsString());
  const auto found = std::make_shared<const v1::Model>(std::move(model));
  recent_.Keep(key, found, BytesOf(*found));
  return found;
}

absl::Status ModelCache::Fill(std::span<Order* const> orders, BlobCheck check, bool makes) {
  const Order& first = *orders.front();
  Found plain = Recall(first.key);
  std::string glb;
  const auto build = [&]() -> absl::Status {
    ASSIGN_OR_RETURN(const Mesh mesh, first.job.build());
    v1::Model found = Measure(mesh, first.job.holds, recent_);
    glb = WriteGlb(mesh);
    ASSIGN_OR_RETURN(*found.mutable_hash(), blobs_->Put(glb));
    plain = Remember(first.key, std::move(found));
    return absl::OkStatus();
  };
  if (plain == nullptr && !makes) return absl::OkStatus();
  if (plain == nullptr) RETURN_IF_ERROR(build());
  for (Order* order : orders) {
    order->plain = plain;
    const std::string key = order->FinishKey();
    ASSIGN_OR_RETURN(order->finished, RecallWithBlob(key.empty() ? first.key : key, check));
    if (order->finished != nullptr || !makes) continue;
    if (glb.empty()) glb = blobs_->Get(plain->hash()).value_or("");
    if (glb.empty()) RETURN_IF_ERROR(build());
    order->finished = order->plain = plain;
    if (key.empty()) {
      // This machine had a copy, which the store that others share has lost.
      RETURN_IF_ERROR(blobs_->Put(glb).status());
      continue;
    }
    ASSIGN_OR_RETURN(const std::string repainted, Refinish(glb, order->job.finish));
    v1::Model finished;
    ASSIGN_OR_RETURN(*finished.mutable_hash(), blobs_->Put(repainted));
    order->finished = Remember(order->FinishKey(), std::move(finished));
  }
  return absl::OkStatus();
}

absl::StatusOr<Models> ModelCache::Obtain(std::vector<ModelJob> jobs, BlobCheck check) {
  std::vector<Order> orders;
  orders.reserve(jobs.size());
  std::vector<std::vector<Order*>> missing;
  std::map<std::string_view, size_t> group_of;
  for (ModelJob& job : jobs) {
    Order* order = &orders.emplace_back(Order{job, KeyOf(job)});
    RETURN_IF_ERROR(Fill({&order, 1}, check, /*makes=*/false));
    if (order->finished != nullptr) continue;
    const size_t group = group_of.try_emplace(order->key, missing.size()).first->second;
    missing.resize(group_of.size());
    missing[group].push_back(order);
  }
  RETURN_IF_ERROR(TryInParallel(static_cast<int>(missing.size()), threads_,
                                [&](int i) { return Fill(missing[i], check, /*makes=*/true); }));

  Models models;
  models.Reserve(static_cast<int>(orders.size()));
  for (const auto& [job, key, plain, finished] : orders) {
    v1::Model& model = *models.Add() = std::move(job.model);
    model.set_hash(finished->hash());
    model.set_triangles(plain->triangles());
    *model.mutable_surfaces() = plain->surfaces();
    if (plain->has_mechanism()) *model.mutable_mechanism() = plain->mechanism();
    std::string source = FinishedSource(model.source(), job.finish);
    // The artist's own has no such paint.
    if (source != model.source()) model.clear_full();
    model.set_source(std::move(source));
  }
  return models;
}

}  // namespace diorama::assets

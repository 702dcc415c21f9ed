#include "services/renderer/picture/tracer.h"

#include <embree3/rtcore.h>
#include <tbb/task_arena.h>

#include <cstring>
#include <utility>

#include "glm/geometric.hpp"
#include "glm/mat4x3.hpp"
#include "services/renderer/picture/ray_queue.h"
#include "services/renderer/picture/surface.h"

namespace diorama::renderer {
namespace {

constexpr float kOpaque = 0.97F;  // A greater alpha is not worth seeing through.

// Keeps Embree to the calling thread, which also builds the same trees every time, so that
// coincident triangles tie the same way. Embree's own `threads=1` would hold back all that uses TBB
// in the process, and start a thread when it ends.
template <typename Work>
auto OnThisThread(const Work& work) {
  return tbb::task_arena(1, 1).execute(work);  // One place, which is the caller's.
}

void Commit(RTCScene scene) {
  OnThisThread([&] { rtcCommitScene(scene); });
}

// Lets rays through glass, and through the holes in a texture.
void Filter(const RTCFilterFunctionNArguments* arguments) {
  const auto& part = *static_cast<const ShapePart*>(arguments->geometryUserPtr);
  const bool passes =
      part.glass && reinterpret_cast<const Query*>(arguments->context)->glass == Glass::kIgnored;
  RTCHitN* hits = arguments->hit;
  for (unsigned i = 0, count = arguments->N; i < count; ++i) {
    if (arguments->valid[i] == 0) continue;
    if (passes || IsHole(part, RTCHitN_primID(hits, count, i),
                         {RTCHitN_u(hits, count, i), RTCHitN_v(hits, count, i)})) {
      arguments->valid[i] = 0;
    }
  }
}

RTCGeometry NewTriangles(RTCDevice device, const MeshPart& part) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  void* positions = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(glm::vec3), part.positions.size());
  void* indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                          3 * sizeof(uint32_t), part.indices.size() / 3);
  if (positions != nullptr && indices != nullptr) {
    std::memcpy(positions, part.positions.data(), part.positions.size() * sizeof(glm::vec3));
    std::memcpy(indices, part.indices.data(), part.indices.size() * sizeof(uint32_t));
  }
  return geometry;
}

void Attach(RTCScene scene, RTCGeometry geometry, size_t id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene, geometry, static_cast<unsigned>(id));
  rtcReleaseGeometry(geometry);
}

RTCRay EmbreeRay(const Ray& ray) {
  return {.org_x = ray.origin.x,
          .org_y = ray.origin.y,
          .org_z = ray.origin.z,
          .tnear = ray.near,
          .dir_x = ray.direction.x,
          .dir_y = ray.direction.y,
          .dir_z = ray.direction.z,
          .tfar = ray.far,
          .mask = ~0U};
}

}  // namespace

void EmbreeRelease::operator()(RTCDeviceTy* device) const { rtcReleaseDevice(device); }
void EmbreeRelease::operator()(RTCSceneTy* scene) const { rtcReleaseScene(scene); }

Tracer::Tracer() : device_(OnThisThread([] { return rtcNewDevice(nullptr); })) {
  failed_ = device_ == nullptr;
  if (failed_) return;
  rtcSetDeviceErrorFunction(
      device_.get(),
      [](void* failed, RTCError, const char*) { *static_cast<bool*>(failed) = true; }, &failed_);
}

const TextureMap* Tracer::Decode(std::string_view file) {
  const auto [entry, added] = textures_.try_emplace(file);
  if (added && !file.empty()) {
    if (absl::StatusOr<Image> image = DecodeImage(file); image.ok()) {
      entry->second.emplace(*std::move(image));
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

// Both maps in one, so that a pixel looks up one.
const TextureMap* Tracer::DecodeRelief(const Material& material) {
  if (material.normal_map.empty()) return nullptr;
  const auto [entry, added] = textures_.try_emplace(material.normal_map);
  if (added) {
    absl::StatusOr<Image> normals = DecodeImage(material.normal_map);
    if (!normals.ok()) return nullptr;
    const Image surface = DecodeImage(material.surface_map).value_or(Image());
    const bool matches = surface.rgba.size() == normals->rgba.size();
    for (size_t i = 0; i < normals->rgba.size(); i += 4) {
      normals->rgba[i + 2] = matches ? surface.rgba[i] : 255;
      normals->rgba[i + 3] = matches ? surface.rgba[i + 1] : 255;
    }
    entry->second.emplace(*std::move(normals), TextureMap::Holds::kNumbers);
  }
  return entry->second ? &*entry->second : nullptr;
}

const Shape& Tracer::Prepare(const Mesh& mesh) {
  Shape& shape = shapes_.emplace_back();
  shape.mesh = &mesh;
  shape.bounds = BoundsOf(mesh);
  shape.tree.reset(rtcNewScene(device_.get()));
  shape.parts.reserve(mesh.parts.size());  // Embree keeps their addresses.
  for (const MeshPart& from : mesh.parts) {
    const Material& material = from.material;
    const TextureMap* texture = Decode(material.texture);
    const glm::vec3 tint = texture != nullptr ? glm::vec3(texture->average()) : glm::vec3(1);
    ShapePart& part =
        shape.parts.emplace_back(ShapePart{.mesh = &from,
                                           .texture = from.uvs.empty() ? nullptr : texture,
                                           .average = glm::vec3(material.colour) * tint,
                                           .glow = material.emission * tint,
                                           .glass = material.colour.a < kOpaque,
                                           .relief = DecodeRelief(material)});
    RTCGeometry geometry = NewTriangles(device_.get(), from);
    if (part.glass || material.texture_has_alpha) {
      rtcSetGeometryUserData(geometry, &part);
      rtcSetGeometryIntersectFilterFunction(geometry, Filter);
      rtcSetGeometryOccludedFilterFunction(geometry, Filter);
    }
    Attach(shape.tree.get(), geometry, shape.parts.size() - 1);
  }
  Commit(shape.tree.get());
  return shape;
}

std::vector<Instance> Tracer::Prepare(const PieceSet& set, const std::stop_token& stop) {
  std::vector<const Shape*> shapes(set.meshes.size());
  std::vector<Instance> instances;
  for (const Piece& piece : set.pieces) {
    if (stop.stop_requested()) return {};
    if (shapes[piece.mesh] == nullptr) shapes[piece.mesh] = &Prepare(set.meshes[piece.mesh]);
    instances.emplace_back(shapes[piece.mesh], &piece);
  }
  return instances;
}

Scenery::Scenery(const Tracer& tracer, std::vector<Instance> instances)
    : instances_(std::move(instances)), tree_(rtcNewScene(tracer.device_.get())) {
  for (size_t i = 0; i < instances_.size(); ++i) {
    const auto& [shape, piece, turn] = instances_[i];
    const glm::mat4x3 transform(turn[0] * piece->scale.x, turn[1] * piece->scale.y,
                                turn[2] * piece->scale.z, piece->position);
    RTCGeometry geometry = rtcNewGeometry(tracer.device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, shape->tree.get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &transform);
    Attach(tree_.get(), geometry, i);
  }
  Commit(tree_.get());
}

std::optional<Hit> Scenery::Nearest(const Ray& ray, Glass glass) const {
  Query query(glass);
  RTCRayHit found{.ray = EmbreeRay(ray),
                  .hit = {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
  rtcIntersect1(tree_.get(), &query.base, &found);
  const RTCHit& hit = found.hit;
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  return HitOf(instances_[hit.instID[0]], hit.geomID, hit.primID, {hit.u, hit.v}, found.ray.tfar,
               {hit.Ng_x, hit.Ng_y, hit.Ng_z}, ray.direction);
}

bool Scenery::Blocked(const Ray& ray) const {
  Query query(Glass::kIgnored);
  RTCRay probe = EmbreeRay(ray);
  rtcOccluded1(tree_.get(), &query.base, &probe);
  return probe.tfar < 0;
}

}  // namespace diorama::renderer

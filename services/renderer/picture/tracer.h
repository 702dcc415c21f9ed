// Ray queries over pieces, by Embree.
//
//   Tracer tracer;
//   const Shape& chair = tracer.Prepare(mesh);
//   const Scenery scenery(tracer, {{&chair, &piece}});
//   if (const auto hit = scenery.Nearest(ray)) Use(SurfaceAt(*hit, ray, spot));
#pragma once

#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "services/renderer/picture/texture_map.h"
#include "services/renderer/pieces.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace diorama::renderer {

struct Ray {
  glm::vec3 origin;
  glm::vec3 direction;  // Of unit length.
  float near = 0;
  float far = std::numeric_limits<float>::infinity();
};

struct ShapePart {
  const MeshPart* mesh = nullptr;
  const TextureMap* texture = nullptr;
  glm::vec3 average{1.0F};  // Its colour, from afar.
  glm::vec3 glow{0.0F};     // Its emission, from afar.
  bool glass = false;
  const TextureMap* relief = nullptr;  // The normal's x and y, occlusion, and roughness.
};

struct EmbreeRelease {
  void operator()(RTCDeviceTy* device) const;
  void operator()(RTCSceneTy* scene) const;
};

// A mesh that is ready for rays.
struct Shape {
  const Mesh* mesh = nullptr;
  std::vector<ShapePart> parts;
  Bounds bounds;
  std::unique_ptr<RTCSceneTy, EmbreeRelease> tree;
};

struct Instance {
  Instance(const Shape* of, const Piece* as) : shape(of), piece(as), turn(Turn(*as)) {}

  float top() const { return piece->position.y + shape->bounds.high.y * piece->scale.y; }

  const Shape* shape;
  const Piece* piece;
  glm::mat3 turn;
};

// Owns shapes and their decoded textures. Not thread-safe.
class Tracer {
 public:
  Tracer();

  // `mesh` must outlive the tracer. A texture that cannot be decoded is left out.
  const Shape& Prepare(const Mesh& mesh);

  // The same for each piece of a set. None once stopped.
  std::vector<Instance> Prepare(const PieceSet& set, const std::stop_token& stop = {});

  // Whether Embree has failed at anything, as it does when memory runs out.
  absl::Status status() const {
    return failed_ ? absl::ResourceExhaustedError("Embree could not build the scene")
                   : absl::OkStatus();
  }

 private:
  friend class Scenery;
  const TextureMap* Decode(std::string_view file);
  const TextureMap* DecodeRelief(const Material& material);

  bool failed_ = false;
  std::unique_ptr<RTCDeviceTy, EmbreeRelease> device_;
  std::map<std::string_view, std::optional<TextureMap>> textures_;
  std::deque<Shape> shapes_;
};

struct Hit {
  const Instance* instance;
  const ShapePart* part;
  unsigned triangle;
  glm::vec2 weights;  // Of the triangle's second and third corners.
  float distance;
  glm::vec3 facet;  // The triangle's normal in the room, on the ray's side.
};

enum class Glass { kIgnored, kSeen };

// Instances that rays can hit. Thread-safe. Shapes and pieces must outlive it. For many rays, the
// queues of ray_queue.h are several times as fast.
class Scenery {
 public:
  Scenery(const Tracer& tracer, std::vector<Instance> instances);

  std::optional<Hit> Nearest(const Ray& ray, Glass glass = Glass::kIgnored) const;
  // Glass casts no shadow.
  bool Blocked(const Ray& ray) const;

  const std::vector<Instance>& instances() const { return instances_; }

 private:
  friend class RayPacket;

  std::vector<Instance> instances_;
  std::unique_ptr<RTCSceneTy, EmbreeRelease> tree_;
};

}  // namespace diorama::renderer

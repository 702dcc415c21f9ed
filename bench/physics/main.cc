// Drops GLBs that were written with --engine colliders into Bullet, and prints each loose thing
// that moves 1 cm or more in five seconds. It knows only what the file says.
//
// usage: physics_bench FILE.glb...

#include <btBulletDynamicsCommon.h>
#include <tiny_gltf.h>

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"

namespace {

constexpr int kStepsASecond = 120;
constexpr int kSeconds = 5;
constexpr float kStill = 0.01F;  // Metres.

struct Box {
  btTransform centre;
  btVector3 half;
};

Box BoxOf(const tinygltf::Model& file, const tinygltf::Node& node) {
  const auto vector = [](const std::vector<double>& v) {
    return v.empty() ? btVector3(0, 0, 0) : btVector3(v[0], v[1], v[2]);
  };
  const tinygltf::Accessor& corners =
      file.accessors[file.meshes[node.mesh].primitives[0].attributes.at("POSITION")];
  const btVector3 low = vector(corners.minValues);
  const btVector3 high = vector(corners.maxValues);
  const std::vector<double>& q = node.rotation;
  btTransform frame(q.empty() ? btQuaternion::getIdentity() : btQuaternion(q[0], q[1], q[2], q[3]),
                    vector(node.translation));
  frame.setOrigin(frame * ((low + high) / 2));
  return {frame, (high - low) / 2};
}

class World {
 public:
  World() { world_.setGravity({0, -9.81F, 0}); }
  ~World() {
    for (btRigidBody& body : bodies_) world_.removeRigidBody(&body);
  }

  // Its mass is spread evenly through its boxes. With none it is fixed.
  const btRigidBody& Add(const std::vector<Box>& boxes, float mass) {
    btVector3 moment(0, 0, 0);
    float volume = 0;
    for (const auto& [centre, half] : boxes) {
      moment += centre.getOrigin() * half.x() * half.y() * half.z();
      volume += half.x() * half.y() * half.z();
    }
    const btTransform frame(boxes[0].centre.getBasis(), moment / volume);
    btCompoundShape& shape = compounds_.emplace_back();
    for (const auto& [centre, half] : boxes) {
      shape.addChildShape(frame.inverse() * centre, &boxes_.emplace_back(half));
    }
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape.calculateLocalInertia(mass, inertia);
    btRigidBody& body = bodies_.emplace_back(mass, nullptr, &shape, inertia);
    body.setCenterOfMassTransform(frame);
    world_.addRigidBody(&body);
    return body;
  }

  void Run() {
    for (int i = 0; i < kSeconds * kStepsASecond; ++i)
      world_.stepSimulation(1.0F / kStepsASecond, 0);
  }

 private:
  std::deque<btBoxShape> boxes_;
  std::deque<btCompoundShape> compounds_;
  std::deque<btRigidBody> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

struct Tally {
  int things = 0;
  int loose = 0;
  int moved = 0;
};

void Drop(const char* path, const tinygltf::Model& file, Tally& tally) {
  const auto text = [](const tinygltf::Node& node, const char* key) {
    return node.extras.Has(key) ? node.extras.Get(key).Get<std::string>() : "";
  };
  std::map<std::string, float> masses;
  for (const tinygltf::Node& node : file.nodes) {
    if (text(node, "kind") != "object") continue;
    ++tally.things;
    if (node.extras.Has("fixed") && !node.extras.Get("fixed").Get<bool>()) {
      masses[text(node, "id")] = static_cast<float>(node.extras.Get("mass").GetNumberAsDouble());
    }
  }
  World world;
  std::map<std::string, std::vector<Box>> loose;
  for (const tinygltf::Node& node : file.nodes) {
    if (text(node, "kind") != "collider") continue;
    if (masses.contains(text(node, "of"))) {
      loose[text(node, "of")].push_back(BoxOf(file, node));
    } else {
      world.Add({BoxOf(file, node)}, 0);
    }
  }
  std::map<std::string, std::pair<const btRigidBody*, btVector3>> starts;
  for (const auto& [id, boxes] : loose) {
    const btRigidBody& body = world.Add(boxes, masses[id]);
    starts[id] = {&body, body.getCenterOfMassPosition()};
  }
  world.Run();
  for (const auto& [id, mass] : masses) {
    ++tally.loose;
    const auto [body, start] = starts[id];
    const btVector3 way = body ? body->getCenterOfMassPosition() - start : btVector3(0, -1, 0);
    if (way.length() < kStill) continue;
    ++tally.moved;
    absl::PrintF(
        "%s: %s %s\n", path, id,
        body ? absl::StrFormat("moves %.3f m, %.3f up", way.length(), way.y()) : "has no collider");
  }
}

}  // namespace

int main(int argc, char** argv) {
  Tally tally;
  for (int i = 1; i < argc; ++i) {
    tinygltf::TinyGLTF reader;
    reader.SetImageLoader([](auto...) { return true; }, nullptr);
    tinygltf::Model file;
    std::string error;
    if (!reader.LoadBinaryFromFile(&file, &error, &error, argv[i])) {
      absl::FPrintF(stderr, "%s: %s\n", argv[i], error);
      return 2;
    }
    Drop(argv[i], file, tally);
  }
  absl::PrintF("%d things, %d of them loose; %d moved, and %.2f%% of the loose stayed\n",
               tally.things, tally.loose, tally.moved,
               100.0 - 100.0 * tally.moved / std::max(tally.loose, 1));
  return 100 * tally.moved > tally.loose ? 1 : 0;
}

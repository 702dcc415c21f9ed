#include "services/renderer/land/land_picture.h"

#include <algorithm>
#include <cmath>

#include "common/status.h"
#include "services/renderer/land/crags.h"
#include "services/renderer/land/daylight.h"
#include "services/renderer/land/opened_houses.h"
#include "services/renderer/land/outlook.h"
#include "services/renderer/land/sward.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/surface.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {
namespace {

constexpr size_t kMostLamps = 56;  // Each is weighed for every pixel.
// Metres.
constexpr float kLampReach = 9;  // Of one on the ground. A higher one lights more.
constexpr float kLampSize = 1;

// Prepares each mesh of a set once.
class Shapes {
 public:
  Shapes(Tracer& tracer, const PieceSet& set)
      : tracer_(tracer), set_(set), shapes_(set.meshes.size()) {}

  void Add(const std::vector<Piece>& pieces, std::vector<Instance>& instances) {
    for (const Piece& piece : pieces) {
      if (piece.category == kCutEdge && piece.kind == Kind::kTerrain) continue;
      const Shape*& shape = shapes_[piece.mesh];
      if (shape == nullptr) shape = &tracer_.Prepare(set_.meshes[piece.mesh]);
      instances.emplace_back(shape, &piece);
    }
  }

 private:
  Tracer& tracer_;
  const PieceSet& set_;
  std::vector<const Shape*> shapes_;
};

// Those that are nearest the middle of the view.
std::vector<Lamp> LampsOf(const Site& site, const Camera& camera, glm::vec3 middle) {
  std::vector<std::optional<Lamp>> own;
  for (const Mesh& mesh : site.things.meshes) own.push_back(LampOf({}, mesh));
  std::vector<Lamp> lamps;
  for (const Piece& piece : site.things.pieces) {
    std::optional<Lamp> lamp = own[piece.mesh];
    if (!lamp) continue;
    lamp->position = InSite(piece, lamp->position);
    const float height = piece.space->is_open() ? lamp->position.y - piece.position.y : 0;
    lamp->reach = piece.space->is_open() ? kLampReach + 2 * height : kLampReach / 2;
    lamp->size = kLampSize;
    lamp->light *= piece.space->is_open() ? 1 + 0.12F * height * height : 0.5F;
    if (IsInView(camera, Level(lamp->position), lamp->reach)) lamps.push_back(*lamp);
  }
  std::ranges::stable_sort(lamps, {}, [&](const Lamp& lamp) {
    return glm::distance(lamp.position, middle) / lamp.reach;
  });
  if (lamps.size() > kMostLamps) lamps.resize(kMostLamps);
  return lamps;
}

// It leads the eye to the middle distance.
void ShadeTheForeground(Grid<Exposure>& exposures, const Workers& workers) {
  const glm::vec2 size(exposures.width(), exposures.height());
  workers.ForEachPixel(exposures, [&](int x, int y) {
    const glm::vec2 off = glm::vec2(x, y) / size - glm::vec2(0.5F, 0.38F);
    exposures(x, y).colour *= 1.06F - 0.62F * glm::dot(off, off);
  });
}

// Only half way, so that snow is still bright and a forest dark.
float GainOf(const Grid<Exposure>& exposures, float brightness) {
  double light = 0;
  for (int y = 0; y < exposures.height(); ++y) {
    for (int x = 0; x < exposures.width(); ++x) light += Luminance(exposures(x, y).colour);
  }
  const double mean = std::max(light / exposures.width() / exposures.height(), 1e-4);
  return static_cast<float>(std::clamp(std::sqrt(brightness / mean), 0.6, 1.25));
}

}  // namespace

absl::StatusOr<Image> DrawLand(const Site& site, const std::optional<Sight>& sight, bool is_walker,
                               glm::ivec2 size, const Workers& workers) {
  const Land& land = *site.land;
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  PieceSet rooms;
  const bool is_opened = !sight && !is_walker && HasEnteredHouse(land);
  (is_opened ? BuildOpenedHouses : BuildWholeBuilding)(site, [&](const Piece& piece, Mesh mesh) {
    // A pool indoors is none of the land's waters.
    rooms.Merge(piece.kind == Kind::kWater ? Piece{.kind = Kind::kFloor, .position = piece.position}
                                           : piece,
                std::move(mesh));
  });
  std::vector<Instance> instances = tracer.Prepare(rooms, workers.stop);
  Shapes built(tracer, land.pieces);
  Shapes things(tracer, site.things);
  std::vector<Instance> standing;
  things.Add(site.things.pieces, standing);
  built.Add(land.pieces.pieces, instances);
  Shapes(tracer, land.crags).Add(land.crags.pieces, instances);
  if (is_opened) {
    const auto goes = [](const Instance& it) { return IsAboveTheCut(*it.piece); };
    // The rooms come first, and are cut already.
    instances.erase(
        std::remove_if(instances.begin() + std::ssize(rooms.pieces), instances.end(), goes),
        instances.end());
    standing = Without(standing, goes);
  }
  instances.insert(instances.end(), standing.begin(), standing.end());

  const Subject subject = SubjectOf(site);
  Camera camera;
  if (sight) {
    camera = Aim(sight->eye, sight->target - sight->eye, size);
  } else {
    std::vector<Instance> low = instances;
    std::erase_if(low, [&](const Instance& thing) { return !is_walker && IsTall(thing); });
    const Scenery scenery(tracer, std::move(low));
    RETURN_IF_ERROR(tracer.status());
    camera = (is_walker ? ChooseWalkersView : ChooseOutlook)(site, subject, scenery, size, workers);
  }

  const Surroundings around(land);
  const Skyline skyline =
      BuildSkyline(site, around, camera, glm::distance(camera.eye, subject.centre));
  const std::vector<Piece> plants = FarPlants(site, around, camera, skyline);
  const PieceSet far_sward = BuildFarSward(around, camera);
  const PieceSet far_crags = BuildFarCrags(around, camera);
  for (const PieceSet* set : {&land.sward, &far_sward, &far_crags})
    Shapes(tracer, *set).Add(set->pieces, instances);
  PieceSet far;
  far.Add({.kind = Kind::kTerrain}, around.BuildGround(camera));
  far.Add({.kind = Kind::kFloor}, around.BuildWays());
  Shapes(tracer, far).Add(far.pieces, instances);
  Shapes(tracer, skyline.blocks).Add(skyline.blocks.pieces, instances);
  built.Add(skyline.copies, instances);
  things.Add(plants, instances);
  things.Add(skyline.furniture, instances);
  std::erase_if(instances, [&](const Instance& thing) {
    if (!IsTall(thing) || is_walker) return false;
    if (!sight) return Hides(thing, subject, camera);
    // The caller's camera leaves the site as it is, but nothing is planted before it.
    const float depth =
        glm::dot(Level(thing.piece->position - sight->eye), Level(subject.centre - sight->eye));
    const float own = glm::distance(Level(subject.centre), Level(sight->eye));
    return thing.piece->space == nullptr && depth < own * own &&
           around.At(Level(sight->eye)).out > 0;
  });
  const Scenery scenery(tracer, std::move(instances));
  RETURN_IF_ERROR(tracer.status());

  const GroundShader ground(around);
  const glm::vec3 view = camera.Through(0.5F * size.x, 0.5F * size.y);
  const OpenShot shot{.scenery = scenery,
                      .ground = ground,
                      .land = land,
                      .beyond = far.pieces.data(),
                      .camera = camera,
                      .sky = SkyOver(land, Level(view), subject.fronts),
                      .lamps = land.time > Time::kDay
                                   ? LampsOf(site, camera, sight ? sight->eye : subject.centre)
                                   : std::vector<Lamp>(),
                      .workers = workers};
  Grid<Exposure> exposures = ExposeInTheOpen(shot);
  ShadeTheForeground(exposures, workers);
  Image image = Develop(
      exposures, GainOf(exposures, shot.sky.brightness), [](int, int) { return glm::vec3(0); },
      workers);
  if (workers.stop.stop_requested()) return absl::CancelledError("the picture was cancelled");
  return image;
}

}  // namespace diorama::renderer

#include <algorithm>
#include <map>

#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/status.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/shell/shell.h"

namespace diorama::renderer {
namespace {

constexpr Bearing kAbove = {12, 54};
constexpr float kBorder = 0.02F;  // Of the picture's height.
constexpr Mm kBehind = 2200;      // The ground that a back wall hides.
// In metres.
constexpr float kBackWall = 2.4F;
constexpr float kOvertop = 0.2F;  // What hangs on a wall may rise so far above its cut.
constexpr float kLabelInset = 0.3F;
// In pixels.
constexpr int kSmallestLabel = 10;
constexpr int kLargestLabel = 26;

// A north wall with nothing behind it hides no floor, so it stands, with what hangs on it.
float BackWallTop(const Site& site, const Space& space) {
  const Rect behind = Beyond(space.bounds, Side::kNorth, 0, space.bounds.width(), 0, kBehind);
  const bool hides = std::ranges::any_of(site.spaces, [&](const Space& other) {
    return std::ranges::any_of(other.plan.floor, [&](const Rect& floor) {
      return floor.Moved(other.bounds.corner()).Overlaps(behind);
    });
  });
  return std::min(space.plan.height, hides || space.details().corridor() ? kLowWall : kBackWall);
}

glm::vec2 PixelOf(const Camera& camera, glm::vec3 point) {
  const glm::vec3 forward = -kAbove.Direction();
  const glm::vec3 ray = point - camera.eye;
  const glm::vec3 offset = ray / glm::dot(ray, forward) - camera.top_left;
  return glm::vec2(glm::dot(offset, camera.right), glm::dot(offset, camera.down)) /
         (camera.pixel_angle * camera.pixel_angle);
}

// Inside each space's south wall, where there is least to hide.
absl::Status Label(const Site& site, const Camera& camera, Image& image) {
  for (const Space& space : site.spaces) {
    if (space.details().corridor()) continue;
    const glm::vec3 size = Bounds::Over(space.bounds).size();
    const glm::vec3 corner = space.origin + glm::vec3(kLabelInset, kLowWall, size.z - kLabelInset);
    glm::ivec2 at = PixelOf(camera, corner);
    const float metre = PixelOf(camera, corner + glm::vec3(1, 0, 0)).x - at.x;
    const int height = std::clamp(static_cast<int>(0.45F * metre), kSmallestLabel, kLargestLabel);
    const int width = std::min(height * (static_cast<int>(space.id().size()) + 2) / 2,
                               static_cast<int>(metre * size.x));
    at.y -= height;
    if (width < 2 * height || at.x < 0 || at.y < 0 || at.x + width > image.width ||
        at.y + height > image.height) {
      continue;
    }
    ASSIGN_OR_RETURN(const Image label, TextImage(space.id(), site.font,
                                                  {.width = width,
                                                   .height = height,
                                                   .ink = glm::vec3(1),
                                                   .paper = Srgb(0x1c2028),
                                                   .max_lines = 1}));
    Paste(image, label, at.x, at.y);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Image> DrawSite(const Site& site, glm::ivec2 size, const Workers& workers) {
  std::map<const Space*, float> backs;
  for (const Space& space : site.spaces) backs[&space] = BackWallTop(site, space);
  const PieceSet building = BuildCutBuilding(site, [&](const Space& space, size_t wall) {
    return space.plan.walls[wall].inward().y > 0 ? backs[&space] : kLowWall;
  });
  // Without the ceilings and the tops of the walls. A story's things are always shown.
  const auto floats = [&](const Instance& thing) {
    const Piece& piece = *thing.piece;
    const float wall = thing.turn[2].z > 0.7F ? backs[piece.space] : kLowWall;
    return !piece.prop && (piece.support == "ceiling" ||
                           (piece.support == "wall" && thing.top() > wall + kOvertop));
  };
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  std::vector<Instance> instances = tracer.Prepare(building, workers.stop);
  std::ranges::copy(Without(tracer.Prepare(site.things, workers.stop), floats),
                    std::back_inserter(instances));
  std::vector<glm::vec3> extent;
  AddCorners(instances, extent);
  const Scenery scenery(tracer, std::move(instances));
  RETURN_IF_ERROR(tracer.status());

  const Shot shot{.scenery = scenery,
                  .camera = Frame(extent, kAbove, size, kBorder),
                  .lighting = StudioLighting(MoodOf("day"), kAbove),
                  .workers = workers};
  ASSIGN_OR_RETURN(Image image,
                   TakePicture(shot, [&](int x, int y) { return PlainBackdrop(shot, x, y); }));
  RETURN_IF_ERROR(Label(site, shot.camera, image));
  return image;
}

}  // namespace diorama::renderer

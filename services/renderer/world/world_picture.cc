#include "services/renderer/world/world_picture.h"

#include <algorithm>
#include <set>

#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/status_macros.h"
#include "glm/common.hpp"
#include "services/renderer/picture/develop.h"
#include "services/renderer/world/building.h"

namespace diorama::renderer {
namespace {

constexpr Bearing kAbove = {12, 54};
constexpr float kBorder = 0.02F;  // Of the picture's height.
// In metres.
constexpr float kBackWall = 2.4F;
constexpr float kBehind = 2.2F;   // The ground that a back wall hides.
constexpr float kOvertop = 0.2F;  // What hangs on a wall may rise so far above its cut.
constexpr float kLabelInset = 0.3F;
// In pixels.
constexpr int kSmallestLabel = 10;
constexpr int kLargestLabel = 26;

// A north wall with nothing behind it hides no floor, so it stands, with what hangs on it.
bool KeepsBackWall(const Estate& estate, const Plot& plot) {
  const v1::Rectangle& own = plot.area->bounds();
  return !plot.area->corridor() && std::ranges::none_of(estate.plots, [&](const Plot& other) {
    return std::ranges::any_of(other.area->floor(), [&](const v1::Rectangle& floor) {
      return floor.x() < own.x() + own.width() && own.x() < floor.x() + floor.width() &&
             floor.z() < own.z() && floor.z() + floor.depth() > own.z() - kBehind;
    });
  });
}

WallTops CutWalls(const Estate& estate) {
  WallTops tops;
  for (const Plot& plot : estate.plots) {
    const bool back = KeepsBackWall(estate, plot);
    std::vector<float>& own = tops.emplace_back();
    for (const Wall& wall : plot.plan.walls) {
      const bool stands = back && wall.inward().y > 0;
      own.push_back(std::min(plot.plan.height, stands ? kBackWall : kLowWall));
    }
  }
  return tops;
}

// The ids of what would float without the ceilings and the tops of the walls.
std::set<std::string> Floating(const Estate& estate, const WallTops& tops) {
  const std::vector<Piece>& pieces = estate.things.stage.pieces;
  std::set<std::string> floating;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    const float wall = Turn(piece)[2].z > 0.7F ? std::ranges::max(tops[estate.homes[i]]) : kLowWall;
    const auto top = [&] {
      return piece.position.y +
             BoundsOf(estate.things.stage.meshes[piece.mesh]).high.y * piece.scale.y;
    };
    const bool hangs_high = piece.support == "wall" && top() > wall + kOvertop;
    if (estate.roles[i] == Role::kFurniture && (piece.support == "ceiling" || hangs_high)) {
      floating.insert(piece.id);
    }
  }
  for (size_t before = 0; before != floating.size();) {
    before = floating.size();
    for (const Piece& piece : pieces) {
      if (floating.contains(piece.support)) floating.insert(piece.id);
    }
  }
  return floating;
}

void Show(const Stage& stage, const std::set<std::string>& left_out, Tracer& tracer,
          std::vector<Instance>& instances) {
  std::vector<const Shape*> shapes(stage.meshes.size());
  for (const Piece& piece : stage.pieces) {
    if (left_out.contains(piece.id)) continue;
    const Shape*& shape = shapes[piece.mesh];
    if (shape == nullptr) shape = &tracer.Prepare(stage.meshes[piece.mesh]);
    instances.emplace_back(shape, &piece);
  }
}

glm::vec2 PixelOf(const Camera& camera, glm::vec3 point) {
  const glm::vec3 forward = -kAbove.Direction();
  const glm::vec3 ray = point - camera.eye;
  const glm::vec3 offset = ray / glm::dot(ray, forward) - camera.top_left;
  return glm::vec2(glm::dot(offset, camera.right), glm::dot(offset, camera.down)) /
         (camera.pixel_angle * camera.pixel_angle);
}

// Inside each location's south wall, where there is least to hide.
absl::Status Label(const Estate& estate, const Camera& camera, Image& image) {
  for (const Plot& plot : estate.plots) {
    if (plot.area->corridor()) continue;
    const v1::Rectangle& bounds = plot.area->bounds();
    const glm::vec3 corner =
        plot.origin() + glm::vec3(kLabelInset, kLowWall, bounds.depth() - kLabelInset);
    glm::ivec2 at = PixelOf(camera, corner);
    const float metre = PixelOf(camera, corner + glm::vec3(1, 0, 0)).x - at.x;
    const int height = std::clamp(static_cast<int>(0.45F * metre), kSmallestLabel, kLargestLabel);
    const int width = std::min(height * (static_cast<int>(plot.area->name().size()) + 2) / 2,
                               static_cast<int>(metre * bounds.width()));
    at.y -= height;
    if (width < 2 * height || at.x < 0 || at.y < 0 || at.x + width > image.width ||
        at.y + height > image.height) {
      continue;
    }
    ASSIGN_OR_RETURN(const Image label, TextImage(plot.area->name(), estate.font,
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

absl::StatusOr<Image> DrawWorld(const Estate& estate, glm::ivec2 size, const Workers& workers) {
  const absl::Status broken = absl::ResourceExhaustedError("Embree could not build the world");
  const WallTops tops = CutWalls(estate);
  const Stage building = BuildBuilding(estate, &tops);
  Tracer tracer;
  if (tracer.failed()) return broken;
  std::vector<Instance> instances;
  Show(building, {}, tracer, instances);
  Show(estate.things.stage, Floating(estate, tops), tracer, instances);
  std::vector<glm::vec3> extent;
  for (const Instance& instance : instances) {
    const auto corners = CornersInRoom(*instance.piece, instance.shape->bounds);
    extent.insert(extent.end(), corners.begin(), corners.end());
  }
  const World world(tracer, std::move(instances));
  if (tracer.failed()) return broken;

  const Mood mood = MoodOf("day");
  const Shot shot{.world = world,
                  .camera = Frame(extent, kAbove, size, kBorder),
                  .lighting = StudioLighting(mood, kAbove),
                  .workers = workers};
  const auto backdrop = [&](int x, int y) {
    const float off_centre = glm::length(glm::vec2(x, y) / glm::vec2(size) - 0.5F);
    return glm::mix(mood.backdrop_centre, mood.backdrop_edge,
                    glm::smoothstep(0.1F, 0.8F, off_centre));
  };
  const Grid<Exposure> exposures = Expose(shot);
  Image image = Develop(exposures, MeterGain(exposures), backdrop, workers);
  if (workers.stop.stop_requested()) return absl::CancelledError("the picture was cancelled");
  RETURN_IF_ERROR(Label(estate, shot.camera, image));
  return image;
}

}  // namespace diorama::renderer

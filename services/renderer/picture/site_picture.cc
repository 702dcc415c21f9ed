// A site's storeys side by side, each cut away, and a building's outside next to them.
#include <algorithm>
#include <map>

#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/status.h"
#include "glm/common.hpp"
#include "services/renderer/land/land.h"
#include "services/renderer/picture/cutaway.h"
#include "services/renderer/picture/panels.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/shell/outside.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kBorder = 0.02F;  // Of a panel's height.
// The sun falls on a building's front, over the viewer's left shoulder.
constexpr Bearing kSun = {-55, 42};
// In metres.
constexpr float kNearWall = 1.05F;  // A building's: its windows show in it.
constexpr float kOvertop = 0.2F;    // What hangs on a wall may rise so far above its cut.
constexpr float kLabelInset = 0.3F;
constexpr float kGrounds = 1.3F;    // Around a building.
constexpr float kSoil = 0.8F;       // Its depth.
constexpr float kFreeboard = 0.5F;  // From a ship's entrance down to the sea.
// In pixels.
constexpr int kSmallestLabel = 10;
constexpr int kLargestLabel = 26;

// A wall that faces the viewer and has no floor behind it hides nothing, so it stands.
Cut CutOf(const Site& site, const Storey& storey, const Space& space, Bearing view) {
  const float low = site.scene.has_building() ? kNearWall : kLowWall;
  const bool is_tall = site.scene.has_building() && !space.plan.ceiling.is_plain();
  Cut cut{.to_viewer = view.Direction(), .keeps_doors = site.scene.has_cast()};
  const glm::vec2 behind = -Level(cut.to_viewer) / cut.to_viewer.y * kBackWall;
  const Rect around = space.bounds.Grown(ToMm(kBackWall));
  std::vector<const Space*> neighbours = storey.spaces;
  std::erase_if(neighbours, [&](const Space* other) { return !other->bounds.Overlaps(around); });
  for (const WallFace& wall : space.plan.walls) {
    const auto hides = [&](const Space* other) {
      return std::ranges::any_of(std::array{0.3F, 0.65F, 1.0F}, [&](float share) {
        const glm::vec2 shift = Level(space.origin - other->origin) + behind * share;
        float hidden = 0;
        for (const auto& [from, to] :
             other->plan.region.Clip(wall.start + shift, wall.end() + shift)) {
          hidden += glm::distance(from, to);
        }
        return hidden > std::min(wall.length / 2, kLowWall);
      });
    };
    float top = is_tall ? std::min(space.plan.height - kFilm, 2 * kBackWall) : kBackWall;
    for (const Hole& hole : wall.holes)
      top = std::max(top, std::min(hole.top + kOvertop, 2 * kBackWall));
    const bool is_far = glm::dot(wall.inward(), behind) < 0;
    const bool stands = is_far && std::ranges::none_of(neighbours, hides) &&
                        (site.scene.has_building() || !space.details().corridor());
    cut.tops.push_back(stands ? top : low);
    // Without its walls it would float.
    if (is_far && (!stands || top < space.plan.height - kSlab)) cut.keeps_far_ceiling = false;
  }
  return cut;
}

glm::vec2 PixelOf(const Camera& camera, Bearing view, glm::vec3 point) {
  const glm::vec3 ray = point - camera.eye;
  const glm::vec3 offset = ray / glm::dot(ray, -view.Direction()) - camera.top_left;
  return glm::vec2(glm::dot(offset, camera.right), glm::dot(offset, camera.down)) /
         (camera.pixel_angle * camera.pixel_angle);
}

std::string NameOf(const Storey& storey) {
  if (storey.number == 0) return "ground floor";
  if (storey.number == -1) return "below";
  return absl::StrCat(storey.number < 0 ? "below " : "floor ", std::abs(storey.number));
}

class SitePainter {
 public:
  SitePainter(const Site& site, glm::ivec2 size, const Workers& workers)
      : site_(site),
        workers_(workers),
        mood_(MoodOf("day", site.spaces[0].palette->look.time)),
        image_(FilledImage(size.x, size.y, LinearToSrgb(mood_.backdrop_edge))) {}

  absl::Status DrawStorey(const Storey& storey, Bearing view, const Panel& panel) {
    PieceSet shell;
    const auto merge = [&](const Piece& piece, Mesh mesh) { shell.Merge(piece, std::move(mesh)); };
    const Texture outdoors = ViewOutPane(site_.spaces[0].palette->look.time);
    std::map<const Space*, Cut> cuts;
    for (const Space* space : storey.spaces) {
      if (workers_.stop.stop_requested()) break;
      Cut& cut = cuts[space] = CutOf(site_, storey, *space, view);
      cut.view = &outdoors;
      BuildCutSpace(site_, *space, cut, merge);
    }
    if (site_.scene.has_building()) BuildCutSkin(site_, storey, kNearWall, merge);

    // A tracer of its own, so that only one storey is in memory.
    Tracer tracer;
    RETURN_IF_ERROR(tracer.status());
    std::vector<const Shape*> shapes(site_.things.meshes.size());
    std::vector<Instance> things;
    for (const Piece& piece : site_.things.pieces) {
      if (!cuts.contains(piece.space)) continue;
      if (shapes[piece.mesh] == nullptr)
        shapes[piece.mesh] = &tracer.Prepare(site_.things.meshes[piece.mesh]);
      things.emplace_back(shapes[piece.mesh], &piece);
    }
    // A story's things are always shown.
    std::vector<Instance> shown = Without(things, [&](const Instance& thing) {
      const Space& space = *thing.piece->space;
      return !thing.piece->prop &&
             IsCutAway(space.plan, space.origin, cuts[&space], kOvertop, thing);
    });
    for (const Space* space : storey.spaces) {
      if (space->land == nullptr) continue;
      std::ranges::copy(tracer.Prepare(space->land->pieces, workers_.stop),
                        std::back_inserter(shown));
    }
    const std::array least = LeastFrameOf(site_, storey);
    ASSIGN_OR_RETURN(const Camera camera,
                     Paint(tracer, shell, std::move(shown), {least.begin(), least.end()}, view,
                           StudioLighting(mood_, view), panel));
    if (site_.scene.has_cast()) RETURN_IF_ERROR(NameLocations(storey, camera, view, panel));
    if (site_.storeys.size() == 1) return absl::OkStatus();
    const int height =
        std::clamp(std::min(panel.size.y / 16, image_.height / 45), kSmallestLabel, kLargestLabel);
    Bounds seen;
    for (const Space* space : storey.spaces) {
      for (const WallFace& wall : space->plan.walls) {
        seen.Add({PixelOf(camera, view, space->origin + wall.At(0, 0, 0)), 0});
      }
    }
    const glm::ivec2 at(std::max(seen.low.x, 0.0F),
                        std::min<int>(seen.high.y, panel.size.y - 3 * height / 2));
    return Label(NameOf(storey), panel, at, height, panel.size.x - at.x);
  }

  absl::Status DrawOutside(Bearing view, const Panel& panel) {
    const Exterior& exterior = site_.exterior;
    const bool has_ground =
        site_.scene.building().roof() != v1::Building::SHELL || HasAddition(site_, "sea");
    const float ground =
        GroundStoreyOf(site_).elevation - (exterior.is_grounded ? kGrade : kFreeboard);
    Texture glass = Plain("glass", Srgb(0x3d566b), 0.12F);
    if (site_.spaces[0].palette->look.time > Time::kDay)
      glass.material.emission = {0.9F, 0.6F, 0.25F};
    PieceSet shell;
    Bounds low;  // Of all that is near the ground.
    BuildOutsideView(site_, glass, [&](const Piece& piece, Mesh mesh) {
      if (exterior.is_grounded && piece.space->origin.y < ground) return;
      for (MeshPart& part : mesh.parts) {
        for (glm::vec3& at : part.positions) {
          // A keel would show beneath the sea.
          if (has_ground) at.y = std::max(at.y, ground - kSoil / 2 - piece.position.y);
          if (at.y + piece.position.y < ground + kBackWall) low.Add(InSite(piece, at));
        }
      }
      shell.Merge(piece, std::move(mesh));
    });
    if (low.low.x > low.high.x) return absl::OkStatus();
    if (has_ground) shell.Merge({.kind = Kind::kFloor}, BuildGround(low, ground));
    Lighting lighting = StudioLighting(mood_, view);
    lighting.to_key = Bearing{view.azimuth + kSun.azimuth, kSun.elevation}.Direction();
    Tracer tracer;
    RETURN_IF_ERROR(tracer.status());
    return Paint(tracer, shell, {}, {}, view, std::move(lighting), panel).status();
  }

  // Where no panel is.
  void DrawBackdrop() {
    for (int y = 0; y < image_.height; ++y) {
      for (int x = 0; x < image_.width; ++x)
        SetPixel(image_, x, y, LinearToSrgb(BackdropAt({x, y})));
    }
  }

  Image Finish() && { return std::move(image_); }

 private:
  Texture GroundTexture() const {
    if (HasAddition(site_, "dust")) return *MakeTexture("concrete", Srgb(0x77777a));
    if (HasAddition(site_, "sand")) return *MakeTexture("carpet", Srgb(0xd2b98a));
    if (HasAddition(site_, "snow")) return Plain("snow", Srgb(0xeef2f6), 0.9F);
    const v1::Building::Roof roof = site_.scene.building().roof();
    if (roof == v1::Building::BURIED) return *MakeTexture("earth");
    const bool is_paved =
        HasAddition(site_, "paving") || (roof == v1::Building::FLAT && !HasAddition(site_, "lawn"));
    return is_paved ? *MakeTexture("concrete") : *MakeTexture("carpet", Srgb(0x62824a));
  }

  // Land, the sea, or an island in it.
  Mesh BuildGround(const Bounds& built, float y) const {
    const Region plot = Region::Box(Level(built.low), Level(built.high));
    const bool is_land = site_.exterior.is_grounded;
    const Texture top = is_land ? GroundTexture() : Texture();
    const Texture soil =
        Plain("soil", Srgb(HasAddition(site_, "dust") ? 0x4a4a4d : 0x57493a), 0.9F);
    const Texture sea = Plain("sea", Srgb(0x2a6a8f), 0.25F);
    Blocks blocks;
    if (is_land) blocks.AddPrism({&top, &soil, nullptr}, plot.Grown(kGrounds), y - kSoil, y);
    if (!is_land || HasAddition(site_, "sea")) {
      const float level = is_land ? y - kSoil : y;
      blocks.AddPrism({&sea, &sea, nullptr}, plot.Grown(3 * kGrounds), level - kSoil, level);
    }
    return std::move(blocks).Finish();
  }

  glm::vec3 BackdropAt(glm::ivec2 pixel) const {
    const glm::vec2 off_centre = glm::vec2(pixel) / glm::vec2(image_.width, image_.height) - 0.5F;
    return glm::mix(mood_.backdrop_centre, mood_.backdrop_edge,
                    glm::smoothstep(0.1F, 0.8F, glm::length(off_centre)));
  }

  absl::StatusOr<Camera> Paint(Tracer& tracer, const PieceSet& shell,
                               std::vector<Instance> instances, std::vector<glm::vec3> extent,
                               Bearing view, Lighting lighting, const Panel& panel) {
    AddCorners(instances, extent);
    if (site_.spaces[0].palette->look.time > Time::kDay) lighting.lamps = FindLamps(instances);
    AddOutline(shell, view, extent);
    std::ranges::copy(tracer.Prepare(shell, workers_.stop), std::back_inserter(instances));
    const Scenery scenery(tracer, std::move(instances));
    RETURN_IF_ERROR(tracer.status());
    Shot shot{.scenery = scenery,
              .camera = Frame(extent, view, glm::max(panel.size, 1), kBorder),
              .lighting = std::move(lighting),
              .workers = workers_};
    if (panel.size.x < 1 || panel.size.y < 1) return shot.camera;
    ASSIGN_OR_RETURN(const Image picture, TakePicture(shot, [&](int x, int y) {
                       return BackdropAt(panel.at + glm::ivec2(x, y));
                     }));
    Paste(image_, picture, panel.at.x, panel.at.y);
    return shot.camera;
  }

  // At its top left in the panel. It is left out if it does not fit.
  absl::Status Label(const std::string& text, const Panel& panel, glm::ivec2 at, int height,
                     int widest) {
    const int width = std::min(height * (static_cast<int>(text.size()) + 2) / 2, widest);
    if (width < 2 * height || at.x < 0 || at.y < 0 || at.x + width > panel.size.x ||
        at.y + height > panel.size.y) {
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Image label, TextImage(text, site_.font,
                                                  {.width = width,
                                                   .height = height,
                                                   .ink = glm::vec3(1),
                                                   .paper = Srgb(0x1c2028),
                                                   .max_lines = 1}));
    Paste(image_, label, panel.at.x + at.x, panel.at.y + at.y);
    return absl::OkStatus();
  }

  // At the near left corner of each, where there is least to hide.
  absl::Status NameLocations(const Storey& storey, const Camera& camera, Bearing view,
                             const Panel& panel) {
    const Piece frame{.yaw = view.azimuth - kAbove.azimuth};
    const glm::vec3 right = Turn(frame)[0];
    const glm::vec3 near = Turn(frame)[2];
    for (const Space* space : storey.spaces) {
      if (space->details().corridor() || space->details().added() != v1::Space::ASKED_FOR) continue;
      const Bounds box =
          Bounds::Over(space->bounds, space->origin.y + kLowWall, space->origin.y + kLowWall);
      const glm::vec3 corner = box.centre() + (near - right) * (box.size() / 2.0F - kLabelInset);
      const glm::vec2 at = PixelOf(camera, view, corner);
      const float metre = PixelOf(camera, view, corner + right).x - at.x;
      const int height = std::clamp(static_cast<int>(0.45F * metre), kSmallestLabel, kLargestLabel);
      RETURN_IF_ERROR(Label(space->id(), panel, glm::ivec2(at) - glm::ivec2(0, height), height,
                            static_cast<int>(metre * std::abs(glm::dot(box.size(), right)))));
    }
    return absl::OkStatus();
  }

  const Site& site_;
  const Workers& workers_;
  Mood mood_;
  Image image_;
};

}  // namespace

absl::StatusOr<Image> DrawSite(const Site& site, glm::ivec2 size, const Workers& workers) {
  const Panels panels = ArrangePanels(site, size);
  SitePainter painter(site, size, workers);
  if (panels.storeys.size() > 1) painter.DrawBackdrop();
  for (size_t i = 0; i < panels.storeys.size(); ++i) {
    RETURN_IF_ERROR(painter.DrawStorey(site.storeys[i], panels.view, panels.storeys[i]));
  }
  if (site.scene.has_building())
    RETURN_IF_ERROR(painter.DrawOutside(panels.outside_view, panels.outside));
  return std::move(painter).Finish();
}

}  // namespace diorama::renderer

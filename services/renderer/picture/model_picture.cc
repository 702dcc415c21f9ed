#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"
#include "common/status.h"
#include "services/renderer/picture/passes.h"
#include "services/renderer/picture/pictures.h"
#include "services/renderer/shell/blocks.h"
#include "services/renderer/shell/palette.h"

namespace diorama::renderer {
namespace {

constexpr Bearing kView = {28, 22};
constexpr glm::vec3 kPaper = Srgb(0xc9d0d8);  // Both white and black models show against it.

Mesh Plate(const Bounds& model) {
  const glm::vec3 size = model.size();
  const float unit = 0.05F * std::max({size.x, size.y, size.z, 0.1F});
  const Texture grey = Plain("plate", Srgb(0xa3abb5), 1);
  const Texture red = Plain("arrow", Srgb(0xd8322a), 1);
  Blocks blocks;
  const float y = model.low.y - 0.02F * unit;
  const float front = model.high.z + unit / 2;
  blocks.Add(grey, {model.low.x - unit / 2, y - unit / 4, model.low.z - unit / 2},
             {model.high.x + unit / 2, y, front});
  const float x = (model.low.x + model.high.x) / 2;
  blocks.AddPolygon(red, {{x - 1.6F * unit, y, front},
                          {x, y, front + 3.5F * unit},
                          {x + 1.6F * unit, y, front},
                          {x, y, front + 0.6F * unit}});
  return std::move(blocks).Finish();
}

}  // namespace

absl::StatusOr<Image> DrawModel(const Mesh& model, const std::string& name, int side,
                                std::string_view font) {
  const Bounds bounds = BoundsOf(model);
  const Mesh plate = Plate(bounds);
  const Piece piece;
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  const Scenery scenery(tracer,
                        {{&tracer.Prepare(model), &piece}, {&tracer.Prepare(plate), &piece}});
  RETURN_IF_ERROR(tracer.status());

  const auto corners = CornersInSite(piece, bounds);
  std::vector<glm::vec3> extent(corners.begin(), corners.end());
  for (const MeshPart& part : plate.parts) {
    extent.insert(extent.end(), part.positions.begin(), part.positions.end());
  }
  const int title = side / 11;
  const int caption = side / 14;
  const Shot shot{.scenery = scenery,
                  .camera = Frame(extent, kView, {side, side - title - caption}, 0.03F),
                  .lighting = StudioLighting(MoodOf("day"), kView),
                  .draft = true};
  const glm::vec3 paper = SrgbToLinear(kPaper);
  Image tile = FilledImage(side, side, kPaper);
  Paste(tile, Develop(Expose(shot), 1, [&](int, int) { return paper; }, {}), 0, title + caption);

  TextStyle style{.width = side, .height = title, .paper = kPaper, .max_lines = 1};
  ASSIGN_OR_RETURN(const Image heading, TextImage(name, font, style));
  Paste(tile, heading, 0, 0);
  style.height = caption;
  style.ink = glm::vec3(0.3F);
  const glm::vec3 size = bounds.size();
  ASSIGN_OR_RETURN(
      const Image measures,
      TextImage(absl::StrFormat("%.2f × %.2f × %.2f", size.x, size.y, size.z), font, style));
  Paste(tile, measures, 0, title);
  return tile;
}

absl::StatusOr<Image> DrawCutOut(const Mesh& model, int side) {
  const Piece piece;
  Tracer tracer;
  RETURN_IF_ERROR(tracer.status());
  const Scenery scenery(tracer, {{&tracer.Prepare(model), &piece}});
  RETURN_IF_ERROR(tracer.status());

  std::vector<glm::vec3> extent;
  for (const MeshPart& part : model.parts) {
    extent.insert(extent.end(), part.positions.begin(), part.positions.end());
  }
  const Grid<Exposure> exposures = Expose({.scenery = scenery,
                                           .camera = Frame(extent, kView, {side, side}, 0.02F),
                                           .lighting = StudioLighting(MoodOf("day"), kView)});
  // Against its own colour, an edge keeps no fringe of any backdrop.
  const auto own_colour = [&](int x, int y) {
    const Exposure& exposure = exposures(x, y);
    return exposure.cover > 0 ? exposure.colour / exposure.cover : glm::vec3(0);
  };
  Image image = Develop(exposures, MeterGain(exposures), own_colour, {});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      image.at(x, y)[3] = std::lround(255 * std::clamp(exposures(x, y).cover, 0.0F, 1.0F));
    }
  }
  return image;
}

}  // namespace diorama::renderer

#include "services/renderer/shell/signboards.h"

#include <algorithm>
#include <array>

#include "common/mesh/colour.h"
#include "common/mesh/text_image.h"

namespace diorama::renderer {
namespace {

constexpr int kPixels = 48;     // High.
constexpr float kThick = 0.2F;  // Metres.
constexpr float kMostAspect = 7;

constexpr std::array kShopkeepers = {"HARPER & SONS", "MORETTI'S",    "J. WHITLOCK", "FINCH & CO.",
                                     "OKAFOR BROS.",  "BLUE LANTERN", "LINDQVIST",   "ROSA'S",
                                     "THE CORNER",    "DELACROIX",    "TANAKA'S"};
constexpr std::array kHouses = {"ALDERMOOR", "BELLEVUE", "STARLITE", "THE GRAND",
                                "LARKSPUR",  "EL FARO",  "NORTHGATE"};

}  // namespace

Texture TradingName(Trading sort, int which, std::string_view font, int colour, float aspect) {
  Texture board = Plain("signboard", Srgb(colour), 0.6F);
  if (font.empty()) return board;
  const auto index = static_cast<size_t>(which);
  const absl::StatusOr<Image> letters =
      TextImage(sort == Trading::kHouse ? kHouses[index % kHouses.size()]
                                        : kShopkeepers[index % kShopkeepers.size()],
                font,
                {.width = Divisions(aspect * kPixels, 1),
                 .height = kPixels,
                 .ink = Srgb(0xfbeec4),
                 .paper = Srgb(colour),
                 .max_lines = 1});
  if (!letters.ok()) return board;
  board.material.colour = glm::vec4(1);
  board.material.texture = EncodePng(*letters);
  return board;
}

void AddSignboard(const Pen& pen, Trading sort, int colour, glm::vec2 size) {
  Plot& plot = *pen.plot;
  pen.Box(colour, {0, 0, kThick / 2}, {size.x, size.y, kThick});
  const float half = std::min(size.x, kMostAspect * size.y) / 2;
  // Buildings of other measures have other names.
  const glm::vec3 house = plot.house().size();
  const auto which = static_cast<int>(ToMm(3 * house.x + 7 * house.z + house.y) / 100);
  const Texture* face = plot.Keep(TradingName(sort, which, plot.font(), colour, 2 * half / size.y));
  std::vector<Vertex> corners;
  for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {1, 0}, {0, 0}})
    corners.push_back(
        {pen.InSite({half * (2 * uv.x - 1), size.y * (1 - uv.y), kThick + 0.01F}), uv});
  plot.blocks().AddFace(*face, std::move(corners));
}

}  // namespace diorama::renderer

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

std::string TradingName(Trading sort, int which) {
  const auto index = static_cast<size_t>(which);
  return sort == Trading::kHouse ? kHouses[index % kHouses.size()]
                                 : kShopkeepers[index % kShopkeepers.size()];
}

Texture SignFace(std::string_view words, std::string_view font, int colour, float aspect) {
  Texture board = Plain("signboard", Srgb(colour), 0.6F);
  if (font.empty()) return board;
  const bool is_pale = Srgb(colour).g > 0.6F;
  const absl::StatusOr<Image> letters = TextImage(words, font,
                                                  {.width = Divisions(aspect * kPixels, 1),
                                                   .height = kPixels,
                                                   .ink = Srgb(is_pale ? 0x4a4236 : 0xfbeec4),
                                                   .paper = Srgb(colour),
                                                   .max_lines = 1});
  if (!letters.ok()) return board;
  board.material.colour = glm::vec4(1);
  board.material.texture = EncodePng(*letters);
  return board;
}

void AddSignboard(const Pen& pen, std::string_view words, int colour, glm::vec2 size) {
  Plot& plot = *pen.plot;
  pen.Box(colour, {0, 0, kThick / 2}, {size.x, size.y, kThick});
  const float half = std::min(size.x, kMostAspect * size.y) / 2;
  const Texture* face = plot.Keep(SignFace(words, plot.font(), colour, 2 * half / size.y));
  pen.Paste({face, {0, 0}, {1, 1}}, {-half, 0}, {half, size.y}, kThick + 0.01F);
}

}  // namespace diorama::renderer
